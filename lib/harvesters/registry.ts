import { message } from "../messages/message";
import { invalidField } from "../model/errors";
import type { Harvester } from "./harvester";
import { loadPlugins } from "./plugins";

/** Loaded on demand, so that a CKAN harvest never pays for the RDF and XML parsers. */
type Loader = () => Promise<{ default: Harvester }>;

const RESERVED = new Map<string, Loader>([
  ["ckan", () => import("./ckan")],
  ["dcat", () => import("./dcat")],
  ["csw", () => import("./csw")],
  ["oai-pmh", () => import("./oai-pmh")],
  ["stac", () => import("./stac")],
  ["sdmx", () => import("./sdmx")],
  ["ows", () => import("./ows")],
  ["ogc-api", () => import("./ogc-api")],
  ["sensorthings", () => import("./sensorthings")],
  ["arcgis", () => import("./arcgis")],
  ["sparql", () => import("./sparql")],
  ["waf", () => import("./waf")],
]);

/** A site may have written its own harvester for one of these, and its repositories must stay with it. */
const REPLACEABLE = new Map<string, Loader>([
  ["schema-org", () => import("./schema-org")],
  ["opendatasoft", () => import("./opendatasoft")],
  ["socrata", () => import("./socrata")],
  ["arcgis-portal", () => import("./arcgis-portal")],
  ["dataverse", () => import("./dataverse")],
  ["invenio", () => import("./invenio")],
  ["datacite", () => import("./datacite")],
  ["thredds", () => import("./thredds")],
  ["erddap", () => import("./erddap")],
  ["pxweb", () => import("./pxweb")],
  ["nada", () => import("./nada")],
]);

const BUILT_IN = new Map([...RESERVED, ...REPLACEABLE]);

/** The built-in harvesters, then those named in HARVEST_PLUGINS. */
export async function allHarvesters(): Promise<Harvester[]> {
  return Promise.all((await allIds()).map(findHarvester));
}

export async function findHarvester(id: string): Promise<Harvester> {
  const custom = RESERVED.has(id) ? undefined : (await plugins()).find(({ info }) => info.id === id);
  const found = custom ?? (await BUILT_IN.get(id)?.())?.default;
  if (found) return found;
  throw invalidField("protocol", message("harvesters.unknownProtocol", { id, known: await allIds() }));
}

async function allIds(): Promise<string[]> {
  return [...new Set([...BUILT_IN.keys(), ...(await plugins()).map(({ info }) => info.id)])];
}

function plugins(): Promise<Harvester[]> {
  return loadPlugins([...RESERVED.keys()]);
}
