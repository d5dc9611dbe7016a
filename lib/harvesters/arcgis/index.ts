import { message } from "../../messages/message";
import { type Candidate, defineHarvester, type DetectContext, type GatherContext } from "../harvester";
import { ARCGIS_NOISE } from "../shared/noise";
import { unexpectedReply } from "../shared/failures";
import type { JsonObject } from "../shared/loose-json";
import { bareUrl, probe, wellKnownUrls } from "../shared/urls";
import { ArcGisOptions, gather, isDirectory, recheck } from "./gather";
import { readResource, splitEndpoint, urlOf } from "./rest";
import { serviceUrl, toDataset } from "./to-dataset";

const WELL_KNOWN = ["arcgis/rest/services", "rest/services", "server/rest/services", "gis/rest/services"];
/** Every description has one of these, and a maintenance notice in JSON has none. */
const SERVICE_FIELDS = ["currentVersion", "serviceDescription", "layers", "extent", "fullExtent", "mapName"];

export default defineHarvester({
  info: {
    id: "arcgis",
    title: "ArcGIS REST",
    description: "An ArcGIS services directory. Each Feature, Map or Image service is one dataset.",
    exampleUrl: "https://gis.example.org/arcgis/rest/services",
    group: "maps",
    knownAs: ["ArcGIS Server"],
  },
  options: ArcGisOptions,
  gather,
  recheck,
  fetch: readService,
  toDataset,
  noise: ARCGIS_NOISE,
  originalUrl: serviceUrl,
  detect,
});

async function readService(path: string, { url, http }: GatherContext<ArcGisOptions>): Promise<JsonObject> {
  const service = await readResource(http, urlOf(splitEndpoint(url).root, path));
  if (!SERVICE_FIELDS.some((field) => field in service))
    throw unexpectedReply(message("harvesters.arcgis.notAService"));
  return service;
}

async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const { root, folder, service } = splitEndpoint(bareUrl(pasted));
  const part = service ?? folder;
  const directories = /\/rest\/services$/i.test(root) ? [root] : wellKnownUrls(pasted, WELL_KNOWN);

  const found = await probe(directories, async (url) =>
    isDirectory(await readResource(http, url)) ? { url, confidence: 0.9 } : undefined,
  );
  if (!part) return found;

  const note = service ? message("harvesters.arcgis.onlyService") : message("harvesters.arcgis.onlyFolder");
  const narrow = await probe([urlOf(root, part)], async (url) =>
    "currentVersion" in (await readResource(http, url)) ? { url, confidence: 0.95, note } : undefined,
  );
  return [
    ...narrow,
    ...found.map((candidate) => ({ ...candidate, note: message("harvesters.arcgis.everyService") })),
  ];
}
