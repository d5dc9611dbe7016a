import type { OpenDocument } from "../../http/open-document";
import { message } from "../../messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { openDocument, syntaxOf } from "../rdf/document";
import { type Tag, tagsOf } from "../shared/html";
import { probe, resolveUrl, wellKnownUrls } from "../shared/urls";
import { entryScapeCatalogs } from "./entryscape";

/** "dcat" is where a GBIF IPT has its feed. */
const WELL_KNOWN = [
  "data.json",
  "catalog.ttl",
  "catalog.rdf",
  "dcat",
  "catalog.xml",
  "catalog.jsonld",
  "catalog.json",
];
/** ArcGIS Hub, udata, and an IPT under its usual name. */
const AT_THE_ROOT = ["/api/feed/dcat-us/1.1.json", "/api/1/site/catalog.rdf", "/ipt/dcat"];
const FEED_TYPE = /^(?:text\/(?:turtle|ttl|n3)|application\/(?:rdf\+xml|(?:ld\+)?json|n-triples))\b/i;
const MOST_ALTERNATES = 4;
const MOST_FEEDS = 3;
const NAMES_A_CATALOG = /[:#"<]Catalog\b/;

export async function detect({ url, page, http }: DetectContext): Promise<Candidate[]> {
  const tags = tagsOf(page);
  // A web page that also answers in RDF is its own alternate.
  const alternates = [...alternatesOf(tags, url), ...(page ? [url.href] : [])];
  const guesses = [...AT_THE_ROOT.map((path) => url.origin + path), ...wellKnownUrls(url, WELL_KNOWN)];

  const feeds = probe([url.href, ...alternates, ...guesses], async (address) => {
    const document = await openDocument(http, address);
    document.cancel();
    if (!isDcat(document)) return undefined;
    if (alternates.includes(address) && isOneDataset(document))
      return { url: address, confidence: 0.5, note: message("harvesters.dcat.onlyThisPage") };
    return {
      url: address,
      confidence: address === url.href ? 0.98 : alternates.includes(address) ? 0.9 : 0.85,
    };
  });
  const [found, stored] = await Promise.all([feeds, entryScapeCatalogs(url, tags, http)]);
  found.sort((a, b) => b.confidence - a.confidence);
  return found[0]?.confidence === 0.98 ? found.slice(0, 1) : [...stored, ...found.slice(0, MOST_FEEDS)];
}

function alternatesOf(tags: Tag[], base: URL): string[] {
  return tags
    .filter(
      ({ name, attributes: { rel = "", type = "" } }) =>
        name === "link" && /\balternate\b/i.test(rel) && FEED_TYPE.test(type),
    )
    .flatMap(({ attributes }) => resolveUrl(attributes.href, base) ?? [])
    .slice(0, MOST_ALTERNATES);
}

function isDcat(document: OpenDocument): boolean {
  const { head } = document;
  if (syntaxOf(document) !== "data.json")
    return /\/ns\\?\/dcat\b|dcat-ap|"dcat:/i.test(head) && !head.includes("sparql-service-description");
  const isBareList = /^\s*\[/.test(head) && head.includes('"identifier"') && head.includes('"title"');
  return isBareList || /"(?:dataset|datasetSeries|catalog)"\s*:\s*\[/.test(head);
}

/** A dataset's page links to its own record. Serialisers may put a catalog last, so two datasets count as one too. */
function isOneDataset(document: OpenDocument): boolean {
  if (syntaxOf(document) === "data.json" || NAMES_A_CATALOG.test(document.head)) return false;
  return (document.head.match(/(?<!<\/\w+)[:#"]Dataset\b/g) ?? []).length < 2;
}
