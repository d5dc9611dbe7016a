import { message } from "../../messages/message";
import type { DatasetDraft, DatasetKind } from "../../model/dataset/dataset";
import { type Candidate, defineHarvester, type DetectContext, type Skip, type Source } from "../harvester";
import { OGC_NOISE } from "../shared/noise";
import { documentReader, readWithOptional } from "../shared/json-document";
import { asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { apiRoot, itemUrl, memberUrl } from "../shared/ogc/addresses";
import { linksOf } from "../shared/ogc/links";
import { dataLink, readCollections } from "../shared/ogc/lists";
import { recordToDraft } from "../shared/ogc/to-draft";
import { probe, wellKnownUrls } from "../shared/urls";
import { referenceSystemOf } from "../shared/xml/extents";
import { AS_JSON, gather, isCatalog, recheck } from "./gather";
import { OgcApiOptions } from "./options";

const WELL_KNOWN = ["", "oapi", "ogcapi", "pygeoapi", "api", "geoserver/ogc/features/v1"];
const KINDS = new Map<string, DatasetKind>([
  ["dataset", "dataset"],
  ["nongeographicdataset", "dataset"],
  ["collection", "dataset"],
  ["series", "series"],
  ["datasetseries", "series"],
  ["service", "service"],
  ["dataservice", "service"],
]);

export default defineHarvester({
  info: {
    id: "ogc-api",
    title: "OGC API",
    description: "OGC API Features, Records, EDR and their kin. Each collection is one dataset.",
    exampleUrl: "https://geo.example.org/ogcapi",
    group: "maps",
    knownAs: ["pygeoapi", "ldproxy", "OGC API Records", "OGC API Features"],
  },
  options: OgcApiOptions,
  pagesCanShift: true,
  gather,
  recheck,
  toDataset,
  noise: OGC_NOISE,
  originalUrl,
  detect,
});

function toDataset(record: JsonObject, source: Source<OgcApiOptions>, remoteId: string): DatasetDraft | Skip {
  // The type may be a word, or the end of a vocabulary's IRI.
  const type = asText(asObject(record.properties).type)?.replace(/^.*[/#:]/, "");
  const kind = KINDS.get(type?.toLowerCase() ?? "dataset");
  if (record.type === "Feature" && type && !kind) {
    return { skip: message("harvesters.ogc.otherType", { type: type.toLowerCase() }) };
  }

  const draft = recordToDraft(record);
  const parameters = Object.entries(asObject(record.parameter_names)).map(
    ([key, parameter]) => asText(asObject(parameter).name) ?? key,
  );
  return {
    ...draft,
    landingPage: draft.landingPage ?? originalUrl(remoteId, source),
    keywords: [...(draft.keywords ?? []), ...parameters],
    kind,
    service: kind === "service" ? serviceOf(record, draft) : undefined,
    referenceSystems: asTexts(record.storageCrs).map(referenceSystemOf),
    extras: { ...draft.extras, item_type: asText(record.itemType) },
  };
}

function serviceOf(record: JsonObject, { distributions }: DatasetDraft): DatasetDraft["service"] {
  const links = linksOf(record);
  const href = (relation: string): string | undefined => links.find(({ rel }) => rel === relation)?.href;
  const offered = distributions?.find((file) => file?.accessUrl);
  return {
    type: offered?.format,
    endpointUrl: href("service") ?? offered?.accessUrl,
    endpointDescription: href("service-desc"),
  };
}

function originalUrl(remoteId: string, { url, options }: Source<OgcApiOptions>): string {
  const isRecord = options.records || /\/items\b/.test(url);
  return (isRecord && itemUrl(url, remoteId)) || memberUrl(url, remoteId);
}

function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const read = documentReader(http);
  return probe(wellKnownUrls(new URL(apiRoot(pasted)), WELL_KNOWN), async (url) => {
    const landing = await readWithOptional(read, url, AS_JSON);
    if (linksOf(landing.body).length === 0) return undefined;
    const title = asText(landing.body.title);
    // A STAC API is an OGC API too, but its own harvester reads more of it.
    if (landing.body.stac_version) return dataLink(landing) ? { url, title, confidence: 0.5 } : undefined;

    const { body } = await readCollections(read, landing, AS_JSON);
    if (!Array.isArray(body.collections)) return undefined;
    const collections = asObjects(body.collections);
    const candidate = { url, title, confidence: 0.9 };
    if (!collections.some(isCatalog)) return candidate;
    return collections.every(isCatalog)
      ? {
          ...candidate,
          options: { records: true },
          note: message("harvesters.ogc.isCatalog"),
        }
      : { ...candidate, note: message("harvesters.ogc.hasCatalogs") };
  });
}
