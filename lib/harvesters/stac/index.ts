import type { DatasetDraft } from "../../model/dataset/dataset";
import { type Candidate, defineHarvester, type DetectContext } from "../harvester";
import { OGC_NOISE } from "../shared/noise";
import { documentReader } from "../shared/json-document";
import { asPositive } from "../shared/dcat-values";
import { asList, asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { apiRoot, itemUrl, memberUrl, ownAddress } from "../shared/ogc/addresses";
import { jsonLinks } from "../shared/ogc/links";
import { fieldsOf, recordToDraft } from "../shared/ogc/to-draft";
import { probe, wellKnownUrls } from "../shared/urls";
import { referenceSystemOf } from "../shared/xml/extents";
import { gather, recheck } from "./gather";
import { StacOptions } from "./options";

const WELL_KNOWN = ["", "stac", "stac/v1", "api/stac/v1", "v1", "catalog.json", "geoserver/ogc/stac/v1"];
const STATIC_CATALOG = /\.json(?:\?|$)/;

export default defineHarvester({
  info: {
    id: "stac",
    title: "STAC",
    description: "A STAC API or a static catalog. Each collection is one dataset.",
    exampleUrl: "https://stac.example.org/v1",
    group: "maps",
    knownAs: ["stac-server", "stac-fastapi"],
  },
  options: StacOptions,
  pagesCanShift: true,
  gather,
  recheck,
  toDataset,
  noise: OGC_NOISE,
  originalUrl(remoteId, { url, options }) {
    if (STATIC_CATALOG.test(url)) return new URL(/@(\/.*)$/.exec(remoteId)?.[1] ?? url, url).href;
    return options.grain === "items" ? itemUrl(url, remoteId) : memberUrl(url, remoteId);
  },
  detect,
});

function toDataset(record: JsonObject): DatasetDraft {
  const draft = recordToDraft(record);
  const facts = { ...fieldsOf(record), ...asObject(record.summaries) };
  const self = jsonLinks(record, "self").map(({ href }) => ({
    accessUrl: ownAddress(record, href),
    format: "STAC",
  }));
  const listOf = (name: string): string => asTexts(facts[name]).join(", ");
  const { collection, gsd, "proj:code": codes, "proj:epsg": epsg } = facts;
  const metres = asList(gsd).length === 1 ? asPositive(asList(gsd)[0]) : undefined;
  const systems = [...asTexts(codes), ...asTexts(epsg).map((code) => `EPSG:${code}`)];
  return {
    ...draft,
    relations: [
      ...asTexts(collection).map((target) => ({ type: "isPartOf", target })),
      ...(draft.relations ?? []),
    ],
    resolution: { metres },
    referenceSystems: systems.map(referenceSystemOf),
    // A static collection has no items link: STAC clients open the document itself.
    distributions: draft.distributions?.length ? draft.distributions : self,
    extras: {
      ...draft.extras,
      platform: listOf("platform"),
      constellation: listOf("constellation"),
      instruments: listOf("instruments"),
      resolution_metres: metres ? undefined : listOf("gsd"),
    },
  };
}

function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const read = documentReader(http);
  const endpoint = STATIC_CATALOG.test(pasted.href) ? pasted.href : apiRoot(pasted);
  return probe([endpoint, ...wellKnownUrls(new URL(apiRoot(pasted)), WELL_KNOWN)], async (url) => {
    const { body } = await read(url);
    const isStac = body.stac_version ?? asObjects(body.collections)[0]?.stac_version;
    return isStac ? { url, confidence: 0.95, title: asText(body.title) ?? asText(body.id) } : undefined;
  });
}
