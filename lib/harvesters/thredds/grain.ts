import { z } from "zod";
import type { XmlElement } from "@/lib/xml/element";
import { isRecent } from "../shared/ongoing";
import type { Catalog } from "./catalog";
import { describersOf, type Holding, type Node } from "./holding";

// A catalog calls everything a `dataset`: a heading, a folder, a collection and each of its files.

export const ThreddsOptions = z.object({
  grain: z.enum(["collections", "files"]).default("collections").meta({
    title: "One dataset for each",
    description: "A collection has its files as distributions. A server may have millions of files.",
  }),
});
export type ThreddsOptions = z.infer<typeof ThreddsOptions>;

/** A longer list is left to the collection's own page. */
const MOST_FILES = 200;
/** Files of this many days in the last week are a folder that rolls over. */
const DAYS_OF_A_FEED = 3;

/** What the server makes of a collection of forecast runs or observations. */
const VIEW_PATH = /\/(?:TwoD|Best|TP)$|_(?:best|fmrc)\.ncd$|_fc\.cdmr$/;
const VIEW_NAME = /^(?:Full Collection .*Dataset|Best .*Time Series)$/;
/** A year, a month, a day or a run, and what stands for the newest of them. */
const DATED = /^\d[\d_./ -]*$|(?<!\d)(?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d|^(?:current|latest)\/?$/i;

export interface Contents {
  holdings: Holding[];
  /** The `catalogRef`s that may lead to more, each with the names down to it. */
  references: { element: XmlElement; names: string[] }[];
}

export function contentsOf(catalog: Catalog, above: string[], { grain }: ThreddsOptions): Contents {
  const contents: Contents = { holdings: [], references: [] };
  const services = catalog.root.all("service");

  function hold(node: Node, names: string[], members: Node[]): void {
    const ends = [node, ...members].flatMap(describersOf).flatMap((each) => each.texts("timeCoverage/end"));
    contents.holdings.push({
      ...node,
      catalog: catalog.url,
      group: names.join(" / "),
      members: worthListing(members, catalog.sourceTime),
      services,
      isOngoing: ends.some((end) => isRecent(end, catalog.sourceTime)),
    });
  }

  function visit(node: Node, names: string[]): void {
    const { element } = node;
    const name = nameOf(element);
    // A folder's catalog repeats the name of the link to it.
    if (names.at(-1) === name) names = names.slice(0, -1);
    if (element.name === "catalogRef")
      return void contents.references.push({ element, names: [...names, name] });

    const children = childrenOf(node);
    const isWhole =
      grain === "collections" && (isMarked(element) || isFeatureCollection(element, catalog.url));
    const isPart = ({ element: child }: Node): boolean =>
      grain === "collections" && !isMarked(child) && (isWhole || isFile(child) || isDatedFolder(child));
    const parts = children.filter(isPart);
    if (isWhole || parts.length > 0 || hasAccess(element))
      hold(
        node,
        names,
        parts.flatMap((part) => membersOf({ ...part, inherited: [] })),
      );
    for (const child of children) if (!isPart(child)) visit(child, [...names, name]);
  }

  for (const node of childrenOf({ element: catalog.root, inherited: [] })) visit(node, above);
  return contents;
}

export const nameOf = (element: XmlElement): string =>
  (element.attribute("title") ?? element.attribute("name") ?? "").trim().replace(/(?<=.)\/$/, "");

/** Less `latest.xml`, which only leads to the newest of the others. */
function childrenOf({ element, inherited }: Node): Node[] {
  const passed = [
    ...element.all("metadata").filter((each) => each.attribute("inherited") === "true"),
    ...inherited,
  ];
  return element
    .all("dataset|catalogRef")
    .filter((child) => !/(?:^|\/)latest\.xml$/.test(child.attribute("urlPath") ?? ""))
    .map((child) => ({ element: child, inherited: passed }));
}

function membersOf(node: Node): Node[] {
  if (node.element.name === "catalogRef") return [];
  return [...(hasAccess(node.element) ? [node] : []), ...childrenOf(node).flatMap(membersOf)];
}

function worthListing(members: Node[], now: Date | undefined): Node[] {
  const dates = members.flatMap(({ element }) => element.texts("date")).filter((date) => isRecent(date, now));
  const isFeed = new Set(dates.map((date) => date.slice(0, 10))).size >= DAYS_OF_A_FEED;
  return isFeed || members.length > MOST_FILES ? members.filter(({ element }) => isView(element)) : members;
}

const isMarked = (element: XmlElement): boolean => element.attribute("harvest") === "true";

const hasAccess = (element: XmlElement): boolean => !!(element.attribute("urlPath") ?? element.one("access"));

export const isView = (element: XmlElement): boolean =>
  VIEW_PATH.test(element.attribute("urlPath") ?? "") || VIEW_NAME.test(nameOf(element));

/** The server makes its catalog, in the folder that its views are in. Anyone's catalog may list one of those. */
function isFeatureCollection(element: XmlElement, catalog: string): boolean {
  const isOwn = (view: XmlElement): boolean =>
    catalog.includes(`${view.attribute("urlPath")?.replace(/\/[^/]*$/, "") ?? ""}/catalog.xml`);
  return element.all("dataset").some((child) => isView(child) && isOwn(child));
}

/** As a scan of a folder lists it. What someone has named or described, such as an aggregation, is more. */
function isFile(element: XmlElement): boolean {
  if (element.name !== "dataset" || !hasAccess(element) || element.one("dataset|catalogRef")) return false;
  if (element.one("documentation") ?? element.one("metadata/documentation")) return false;
  return !!element.one("dataSize") || element.attribute("urlPath")?.split("/").at(-1) === nameOf(element);
}

function isDatedFolder(element: XmlElement): boolean {
  const isFolder = element.name === "catalogRef" && /\/catalog\.xml$/.test(element.attribute("href") ?? "");
  return isFolder && DATED.test(nameOf(element));
}
