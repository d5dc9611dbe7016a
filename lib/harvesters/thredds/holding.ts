import { escapeXml, type XmlElement } from "@/lib/xml/element";
import { parseXml } from "@/lib/xml/parse";
import type { RecordFormat } from "../harvester";

/** A `dataset` element, with the `metadata` that passes down to it, nearest first. */
export interface Node {
  element: XmlElement;
  inherited: XmlElement[];
}

/** What is harvested as one dataset, with the parts of its catalog that apply to it. */
export interface Holding extends Node {
  catalog: string;
  /** The names of the folders above it. */
  group: string;
  /** Its files and views. What they inherit stops short of the holding. */
  members: Node[];
  services: XmlElement[];
  /** Its data had reached the present when it was read. */
  isOngoing: boolean;
}

const CHILDREN = "dataset|catalogRef";

/** The elements whose children describe a node, nearest first. */
export function describersOf({ element, inherited }: Node): XmlElement[] {
  return [element, ...element.all("metadata"), ...inherited];
}

/** Such as `serviceName`, which may be an attribute or an element. */
export function settingOf(describers: XmlElement[], name: string): string | undefined {
  for (const each of describers) {
    const value = each.attribute(name) ?? each.text(name);
    if (value) return value;
  }
  return undefined;
}

// A whole catalog's datasets share its services, and most of what they inherit.
const sharedParts = new WeakMap<XmlElement[], string>();

function allXml(elements: XmlElement[]): string {
  const xml = sharedParts.get(elements) ?? elements.map((each) => each.toXml()).join("\n");
  if (elements.length > 0) sharedParts.set(elements, xml);
  return xml;
}

const nodeXml = ({ element, inherited }: Node): string =>
  `${element.toXml(CHILDREN)}\n<Inherited>${allXml(inherited)}</Inherited>`;

const readNode = (holder: XmlElement): Node => ({
  element: holder.one("dataset") as XmlElement,
  inherited: holder.all("Inherited/*"),
});

/** The original is the catalog's own elements, gathered under one root. */
export const HOLDING_FORMAT: RecordFormat<Holding> = {
  mediaType: "application/xml",
  write: (holding) =>
    `<Holding catalog="${escapeXml(holding.catalog)}" group="${escapeXml(holding.group)}" ongoing="${holding.isOngoing}">\n` +
    `${nodeXml(holding)}\n` +
    holding.members.map((member) => `<Member>${nodeXml(member)}</Member>\n`).join("") +
    `<Services>${allXml(holding.services)}</Services>\n</Holding>`,
  read(xml) {
    const root = parseXml(xml);
    return {
      ...readNode(root),
      catalog: root.attribute("catalog") ?? "",
      group: root.attribute("group") ?? "",
      members: root.all("Member").map(readNode),
      services: root.all("Services/*"),
      isOngoing: root.attribute("ongoing") === "true",
    };
  },
};
