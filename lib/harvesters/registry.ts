import { message } from "../messages/message";
import { invalidField } from "../model/errors";
import type { Harvester } from "./harvester";
import { loadPlugins } from "./plugins";

/** Loaded on demand, so that a CKAN harvest never pays for the RDF and XML parsers. */
const BUILT_IN = new Map<string, () => Promise<{ default: Harvester }>>([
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

/** The built-in harvesters, then those named in HARVEST_PLUGINS. */
export async function allHarvesters(): Promise<Harvester[]> {
  const modules = await Promise.all([...BUILT_IN.values()].map((load) => load()));
  return [...modules.map((module) => module.default), ...(await plugins())];
}

export async function findHarvester(id: string): Promise<Harvester> {
  const load = BUILT_IN.get(id);
  if (load) return (await load()).default;

  const custom = await plugins();
  const found = custom.find(({ info }) => info.id === id);
  if (found) return found;

  const known = [...BUILT_IN.keys(), ...custom.map(({ info }) => info.id)];
  const words = message("harvesters.unknownProtocol", { id, known });
  throw invalidField("protocol", words);
}

function plugins(): Promise<Harvester[]> {
  return loadPlugins([...BUILT_IN.keys()]);
}
