import type { Agent, BoundingBox, DatasetDraft, Distribution } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import type { Source } from "../harvester";
import { enclose, swapAxes } from "../shared/geometry";
import { boxOfTexts, boxOfCorners, boxOfSides } from "../shared/xml/boxes";
import { referenceSystemOf } from "../shared/xml/extents";
import { wording } from "../shared/xml/languages";
import { readLinks } from "../shared/xml/links";
import { isTheme, readSubjects, schemeNamed, type Subject } from "../shared/xml/subjects";
import { readTerms } from "../shared/xml/terms";
import type { Offer } from "./offers";
import { steadyPeriodOf } from "./period";
import { capabilitiesUrl, nameIn, serviceUrl } from "./services";

const GEOGRAPHIC_CRS = /(?:EPSG\D+(?:4326|4258|4269|4283)|CRS:?84)$/i;
const NOTHING_TO_SAY = /^(?:none|no|n\/a|unknown)\.?$/i;

/** Each field comes from the first service that fills it; each service adds a distribution. */
export function offersToDataset(offers: Offer[], { url }: Source<unknown>, remoteId: string): DatasetDraft {
  const elements = offers.map(({ element }) => element);
  const firstAt = (path: string): XmlElement[] =>
    elements
      .map((element) => element.all(path).filter((each) => each.text()))
      .find((found) => found.length) ?? [];
  // Extents and attribution pass down from a group; words do not.
  const inherited = <Value>(read: (element: XmlElement) => Value | undefined): Value | undefined => {
    for (const { element, groups } of offers) {
      for (const each of [element, ...groups]) {
        const value = read(each);
        if (value !== undefined) return value;
      }
    }
    return undefined;
  };

  const texts = wording(firstAt("Title|label"), firstAt("Abstract|description"), []);
  const about = offers[0]?.about ?? [];
  const { provider, terms } = describeService(about);
  const attribution = inherited((element) => element.one("Attribution"));
  const groups = offers[0]?.groups.flatMap((group) => group.text("Title") ?? []) ?? [];
  const metadata = elements.flatMap((element) => element.all("MetadataURL|Metadata|metadataLink"));
  const data = elements
    .flatMap((element) => element.all("DataURL"))
    .map((link) => ({ url: hrefOf(link), protocol: link.text("Format") }));
  const subjects = elements.flatMap(subjectsOf);

  return {
    contacts: [provider],
    title: texts.title ?? remoteId,
    description: texts.description,
    translations: texts.translations,
    keywords: elements.flatMap(keywordsOf),
    themes: subjects.filter(isTheme).map(({ label }) => label),
    ...readSubjects(subjects),
    publisher: {
      name: attribution?.text("Title") ?? provider.name,
      url: attribution?.text("Title") ? hrefOf(attribution) : provider.url,
    },
    spatial: { bbox: inherited(boxOfOffer) },
    temporal: offers
      .map(({ element, groups, moving }) => steadyPeriodOf([element, ...groups], moving))
      .find(Boolean),
    referenceSystems: referenceSystemsOf(elements),
    identifiers: offers.flatMap(({ service, element }) =>
      service === "WMS" ? element.texts("Identifier") : [],
    ),
    landingPage: hrefOf(
      metadata.find((link) => /html/i.test(link.text("Format") ?? link.attribute("format") ?? "")),
    ),
    distributions: [...offers.map((offer) => distributionOf(offer, url)), ...readLinks(data).distributions],
    extras: { group: groups.reverse().join(" / "), metadata: metadata.map(hrefOf).find(Boolean) },
    ...terms,
    given: {
      bbox: elements.flatMap((element) => element.texts("EX_GeographicBoundingBox|WGS84BoundingBox/*")),
    },
  };
}

function distributionOf(offer: Offer, url: string): Distribution {
  const kind = { WMS: "Map layer", WFS: "Feature type", WCS: "Coverage", WMTS: "Tile layer" }[offer.service];
  const name = nameIn(offer.element, offer.service);
  const accessUrl = capabilitiesUrl(url, offer.service);
  return {
    id: `${offer.service}:${name}`,
    title: `${kind} ${name}`,
    accessUrl,
    format: offer.service,
    service: {
      title: describeService(offer.about).title,
      type: `OGC:${offer.service}`,
      endpointUrl: serviceUrl(url, offer.service),
      endpointDescription: accessUrl,
    },
  };
}

/** More than this is a list of what the server can convert to, and says nothing of the data. */
const MOST_SYSTEMS = 20;

/** The offer's own, since those of its groups are the server's. A feature type names the one it is kept in. */
function referenceSystemsOf(elements: XmlElement[]): string[] {
  const listed = (path: string): string[] =>
    elements.flatMap((element) => element.texts(path)).flatMap((text) => text.split(/\s+/));
  const native = listed("DefaultCRS|DefaultSRS");
  const systems = native.length ? native : listed("CRS|SRS|SupportedCRS");
  return systems.length > MOST_SYSTEMS ? [] : systems.map(referenceSystemOf);
}

const hrefOf = (link: XmlElement | undefined): string | undefined =>
  link?.one("OnlineResource")?.attribute("href") ?? link?.attribute("href") ?? link?.text();

/** WFS 1.0 has one string for all keywords, and servers put lists into one keyword elsewhere too. */
function keywordsOf(element: XmlElement): string[] {
  const texts = [
    ...element.texts("KeywordList|Keywords|keywords/Keyword|keyword"),
    ...element.texts("Keywords"),
  ];
  return texts.flatMap((text) => text.split(texts.length === 1 ? /[,;\n]/ : ";"));
}

/** WMS names a vocabulary on each keyword, and the other services on a group of them. */
function subjectsOf(element: XmlElement): Subject[] {
  return element.all("KeywordList|Keywords|keywords").flatMap((group) => {
    const type = group.one("Type|type");
    return group.all("Keyword|keyword").map((keyword) => ({
      label: keyword.text(),
      scheme: schemeNamed(keyword.attribute("vocabulary") ?? type?.attribute("codeSpace")),
    }));
  });
}

type ServiceFacts = { title?: string; provider: Agent; terms: ReturnType<typeof readTerms> };
const services = new WeakMap<XmlElement[], ServiceFacts>();

/** Worked out once for all of a service's layers. */
function describeService(about: XmlElement[]): ServiceFacts {
  let facts = services.get(about);
  if (!facts) {
    const texts = about.flatMap((part) => part.texts("AccessConstraints|accessConstraints|Fees|fees"));
    const terms = readTerms(
      texts.filter((text) => !NOTHING_TO_SAY.test(text)).map((text) => ({ text })),
      about.flatMap((part) => part.texts("AccessConstraints|accessConstraints")),
    );
    const title = about.map((part) => part.text("Title|label")).find(Boolean);
    services.set(about, (facts = { title, provider: providerOf(about), terms }));
  }
  return facts;
}

function providerOf(about: XmlElement[]): Agent {
  const find = (...names: string[]): XmlElement | undefined =>
    names
      .flatMap((name) => about.flatMap((part) => part.descendants(name)))
      .find((each) => each.text() ?? hrefOf(each));
  return {
    name: find(
      "ContactOrganization",
      "ProviderName",
      "organisationName",
      "ContactPerson",
      "IndividualName",
    )?.text(),
    email: find("ContactElectronicMailAddress", "ElectronicMailAddress", "electronicMailAddress")?.text(),
    phone: find("ContactVoiceTelephone", "Voice", "voice")?.text(),
    url: hrefOf(find("ProviderSite")),
  };
}

function boxOfOffer(element: XmlElement): BoundingBox | undefined {
  const sides = (box: XmlElement): BoundingBox | undefined =>
    boxOfTexts(["minx", "miny", "maxx", "maxy"].map((side) => box.attribute(side)));
  const stated = enclose([
    ...element.all("EX_GeographicBoundingBox").map(boxOfSides),
    ...element.all("LatLonBoundingBox").map(sides),
    ...element
      .all("WGS84BoundingBox|lonLatEnvelope")
      .map((box) => boxOfCorners(box.texts("LowerCorner|UpperCorner|pos"))),
    // WFS 1.0 says this one is in the type's own system. Metres are refused later, by their size.
    ...element.all("LatLongBoundingBox").map(sides),
  ]);
  if (stated) return stated;

  const native = element
    .all("BoundingBox")
    .find((box) => GEOGRAPHIC_CRS.test(box.attribute("CRS") ?? box.attribute("SRS") ?? ""));
  const box = native && sides(native);
  // WMS 1.3.0, which says CRS where 1.1.1 says SRS, follows EPSG in putting latitude first.
  return box && native.attribute("CRS")?.includes("EPSG") ? swapAxes(box) : box;
}
