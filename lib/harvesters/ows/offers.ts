import type { XmlElement } from "@/lib/xml/element";
import { parseXml } from "@/lib/xml/parse";
import type { Entry, RecordFormat } from "../harvester";
import { Service } from "./services";

/** A layer, feature type or coverage, with the parts of its capabilities that apply to it. */
export interface Offer {
  service: Service;
  element: XmlElement;
  /** The groups around it, nearest first. */
  groups: XmlElement[];
  /** The service's description of itself and its provider. */
  about: XmlElement[];
}

const ITEMS = "Layer|FeatureType|CoverageOfferingBrief|CoverageSummary";
const LISTS = "Capability|FeatureTypeList|ContentMetadata|Contents";

export const nameOf = ({ element }: Offer): string | undefined =>
  element.name === "Layer" || element.name === "FeatureType"
    ? element.text("Name")
    : element.text("name|Identifier|CoverageId");

/** Everything in a capabilities document, named or not, in document order. */
export function offersIn(root: XmlElement, service: Service): Offer[] {
  const about = root.all("Service|ServiceIdentification|ServiceProvider");
  const walk = (element: XmlElement, groups: XmlElement[]): Offer[] => {
    const within = [element, ...groups];
    return [
      { service, element, groups, about },
      ...element.all(ITEMS).flatMap((child) => walk(child, within)),
    ];
  };
  return root.all(`${LISTS}/${ITEMS}`).flatMap((element) => walk(element, []));
}

/** One entry for each name, with the offers of every service that has it. */
export function mergeOffers(services: Offer[][]): Entry<Offer[]>[] {
  const datasets = new Map<string, { remoteId: string; raw: Offer[] }>();
  const skipped: Entry<Offer[]>[] = [];

  for (const offers of services) {
    const earlier = byLocalName([...datasets.keys()]);
    const own = byLocalName([...new Set(offers.flatMap((offer) => keyOf(offer) ?? []))]);
    for (const offer of offers) {
      const [remoteId, key] = [nameOf(offer), keyOf(offer)];
      if (!remoteId || !key) {
        skipped.push({ skip: "It is a group with no name of its own" });
        continue;
      }
      const dataset = datasets.get(key) ?? datasets.get(counterpart(key, own, earlier) ?? key);
      if (!dataset) datasets.set(key, { remoteId, raw: [offer] });
      else if (dataset.raw.at(-1)?.service !== offer.service) dataset.raw.push(offer);
      else skipped.push({ skip: "Its name was already listed" });
    }
  }
  return [...datasets.values(), ...skipped];
}

/** WCS 2.0 may not use a colon, so GeoServer writes `workspace__name` there. */
function keyOf(offer: Offer): string | undefined {
  return nameOf(offer)?.replace(/^([^:]+?)__/, "$1:");
}

const localName = (key: string): string => key.slice(key.indexOf(":") + 1);

function byLocalName(keys: string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const key of keys) groups.set(localName(key), [...(groups.get(localName(key)) ?? []), key]);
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
  const xml = sharedParts.get(element) ?? element.toXml(`${ITEMS}|CRS|SRS|Style|Abstract|KeywordList`);
  sharedParts.set(element, xml);
  return xml;
}

/** The original is the source's own elements, gathered from each service under one root. */
export const OFFERS_FORMAT: RecordFormat<Offer[]> = {
  mediaType: "application/xml",
  write(offers) {
    const parts = offers.map(
      ({ service, element, groups, about }) =>
        `<Offer service="${service}">\n${element.toXml(ITEMS)}\n` +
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
        element: offer.one(ITEMS) as XmlElement,
        groups: offer.all("Groups/*"),
        about: offer.all("About/*"),
      })),
};
