import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import { parseXml } from "@/lib/xml/parse";
import type { Entry, RecordFormat } from "../harvester";
import { movingEnds } from "./period";
import { type Capabilities, ITEMS, Service } from "./services";

/** A layer, feature type or coverage, with the parts of its capabilities that apply to it. */
export interface Offer {
  service: Service;
  element: XmlElement;
  /** The groups around it, nearest first. */
  groups: XmlElement[];
  /** The service's description of itself and its provider. */
  about: XmlElement[];
  /** Its `movingEnds`, when it was read. */
  moving: string[];
}

/** An offer of which only the name is in memory. */
export interface ListedOffer {
  service: Service;
  name: string | undefined;
  /** Absent while its service cannot be read. */
  read?(): Offer;
}

const ANY_ITEM = ITEMS.join("|");
/** The rows and columns of each zoom level are most of a tile layer, and say nothing of its data. */
const NOT_KEPT = `${ANY_ITEM}|TileMatrixSetLink`;

/** Everything in a capabilities document, named or not, in document order. */
export function offersIn({ root, document }: Capabilities, service: Service): ListedOffer[] {
  const about = root.all("Service|ServiceIdentification|ServiceProvider");
  return document.items().map((item) => ({
    service,
    name: item.summary,
    read() {
      const [element, groups] = [document.read(item.number), document.ancestorsOf(item)];
      return { service, element, groups, about, moving: movingEnds([element, ...groups]) };
    },
  }));
}

/** One entry for each name, with the offers of every service that has it. A dataset keeps a name that is `known`. */
export function mergeOffers(services: ListedOffer[][], known: ReadonlySet<string>): Entry<ListedOffer[]>[] {
  const datasets = new Map<string, { remoteId: string; raw: ListedOffer[]; part: string }>();
  const skipped: Entry<ListedOffer[]>[] = [];

  for (const offers of services) {
    const earlier = byLocalName([...datasets.keys()]);
    const own = byLocalName([...new Set(offers.flatMap((offer) => keyOf(offer) ?? []))]);
    for (const offer of offers) {
      const [remoteId, key] = [offer.name, keyOf(offer)];
      if (!remoteId || !key) {
        skipped.push({ skip: message("harvesters.ows.unnamedGroup") });
        continue;
      }
      const dataset = datasets.get(key) ?? datasets.get(counterpart(key, own, earlier) ?? key);
      if (!dataset) datasets.set(key, { remoteId, raw: [offer], part: `${offer.service}/` });
      else if (dataset.raw.at(-1)?.service !== offer.service) dataset.raw.push(offer);
      else skipped.push({ skip: message("harvesters.ows.repeatedName") });
    }
  }
  for (const dataset of datasets.values())
    dataset.remoteId = dataset.raw.find(({ name = "" }) => known.has(name))?.name ?? dataset.remoteId;
  return [...datasets.values(), ...skipped];
}

/** WCS 2.0 may not use a colon, so GeoServer writes `workspace__name` there. */
function keyOf({ name }: ListedOffer): string | undefined {
  return name?.replace(/^([^:]+?)__/, "$1:");
}

const localName = (key: string): string => key.slice(key.indexOf(":") + 1);

function byLocalName(keys: string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  // Two are enough to tell that a local name is shared.
  for (const key of keys)
    groups.set(localName(key), [key, ...(groups.get(localName(key)) ?? []).slice(0, 1)]);
  return groups;
}

/** One service may leave off a prefix that another gives. They match only where no third name could. */
function counterpart(
  key: string,
  own: Map<string, string[]>,
  earlier: Map<string, string[]>,
): string | undefined {
  const local = localName(key);
  const others = earlier.get(local);
  if (others?.length !== 1 || own.get(local)?.length !== 1) return undefined;
  return key === local || others[0] === local ? others[0] : undefined;
}

// Thousands of layers share one group, whose list of coordinate systems can run to megabytes.
const sharedParts = new WeakMap<XmlElement, string>();

function sharedXml(element: XmlElement): string {
  const xml = sharedParts.get(element) ?? element.toXml(`${ANY_ITEM}|CRS|SRS|Style|Abstract|KeywordList`);
  sharedParts.set(element, xml);
  return xml;
}

/** The original is the source's own elements, gathered from each service under one root. */
export const OFFERS_FORMAT: RecordFormat<Offer[]> = {
  mediaType: "application/xml",
  write(offers) {
    const parts = offers.map(
      ({ service, element, groups, about, moving }) =>
        `<Offer service="${service}"${moving.length > 0 ? ` moving="${moving.join()}"` : ""}>\n` +
        `${element.toXml(NOT_KEPT)}\n` +
        `<Groups>${groups.map(sharedXml).join("\n")}</Groups>\n` +
        `<About>${about.map(sharedXml).join("\n")}</About>\n</Offer>`,
    );
    return `<Offers>\n${parts.join("\n")}\n</Offers>`;
  },
  read: (xml) =>
    parseXml(xml)
      .all("Offer")
      .map((offer) => ({
        service: Service.parse(offer.attribute("service")),
        element: offer.one(ANY_ITEM) as XmlElement,
        groups: offer.all("Groups/*"),
        about: offer.all("About/*"),
        moving: offer.attribute("moving")?.split(",") ?? [],
      })),
};
