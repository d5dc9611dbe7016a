import { message } from "@/lib/messages/message";
import { type Candidate, defineHarvester, type DetectContext } from "../harvester";
import { probe, resolveUrl } from "../shared/urls";
import { catalogUrl, pageOf, readCatalog } from "./catalog";
import { ThreddsOptions } from "./grain";
import { HOLDING_FORMAT } from "./holding";
import { toDataset } from "./to-dataset";
import { walkCatalogs } from "./walk-catalogs";

/** The server's root is what stands before one of its services. It is not always called /thredds. */
const ROOT = /^(.*?)\/(?:catalog|dodsC|dap4|fileServer|ncss|wms|wcs)\//;

export default defineHarvester({
  info: {
    id: "thredds",
    title: "THREDDS catalog",
    description:
      "Each collection, aggregation or folder of files. Its files and services are its distributions.",
    exampleUrl: "https://data.example.org/thredds/catalog.xml",
    group: "research",
    knownAs: ["TDS", "THREDDS Data Server", "Hyrax", "OPeNDAP"],
  },
  options: ThreddsOptions,
  gather: walkCatalogs,
  listsFailed: true,
  toDataset,
  format: HOLDING_FORMAT,
  noise: ["timeCoverage", "dataSize"],
  // An ID does not say which catalog holds it, so the top one is the nearest there is.
  originalUrl: (remoteId, { url }) =>
    pageOf(resolveUrl(/^\/.*\.xml(?=#)/.exec(remoteId)?.[0], url) ?? catalogUrl(url)),
  detect,
});

async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const { origin, pathname } = pasted;
  const root = /^.*?\/thredds(?=\/|$)/.exec(pathname)?.[0] ?? ROOT.exec(pathname)?.[1];
  // Version 5 has its top catalog a folder down, and redirects there.
  const top = `${origin}${root ?? "/thredds"}/catalog.xml`;
  const own = catalogUrl(pasted);
  const isBranch = root !== undefined && ![top, `${origin}${root}/catalog/catalog.xml`].includes(own);

  return probe([own, top], async (address) => {
    const { url, root } = await readCatalog(http, address);
    const note = message(`harvesters.thredds.${address === own && isBranch ? "onlyBranch" : "richer"}`);
    return { url, title: root.attribute("name"), confidence: 0.96, note };
  });
}
