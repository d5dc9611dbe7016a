import { message } from "@/lib/messages/message";
import { type Candidate, defineHarvester, type DetectContext } from "../harvester";
import { probe, resolveUrl } from "../shared/urls";
import { catalogUrl, pageOf, readCatalog, readTopCatalog } from "./catalog";
import { ThreddsOptions } from "./grain";
import { HOLDING_FORMAT } from "./holding";
import { toDataset } from "./to-dataset";
import { walkCatalogs } from "./walk-catalogs";

/** The server's root is what stands before one of its services. It is not always called /thredds. */
const ROOT = /^(.*?)\/(?:catalog|dodsC|dap4|fileServer|ncss|wms|wcs)\//;
const CATALOG_LINK = /href=["']([^"'\s]{1,500}\/catalog\.(?:html|xml))["']/;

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

async function detect({ url: pasted, page, http }: DetectContext): Promise<Candidate[]> {
  const { origin, pathname } = pasted;
  const root = /^.*?\/thredds(?=\/|$)/.exec(pathname)?.[0] ?? ROOT.exec(pathname)?.[1];
  const top = `${origin}${root ?? "/thredds"}/catalog.xml`;
  // A home page is no catalog's own page, but it may link to one under any name.
  const isHome = pathname === "/" && page !== undefined && !/THREDDS Data Server|Hyrax/.test(page);
  const link = isHome ? resolveUrl(CATALOG_LINK.exec(page)?.[1], pasted) : pasted.href;
  const own = link && new URL(link).origin === origin ? catalogUrl(link) : top;
  const isBranch =
    /\/catalog\/(?!catalog\.xml)/.test(own) || (root !== undefined && !isTop(own, origin + root));

  return probe([own, top], async (address) => {
    const read = address === top && (isHome || root !== undefined) ? readTopCatalog : readCatalog;
    const { url, root: catalog } = await read(http, address);
    const note = message(`harvesters.thredds.${address === own && isBranch ? "onlyBranch" : "richer"}`);
    return { url, title: catalog.attribute("name"), confidence: 0.96, note };
  });
}

const isTop = (address: string, root: string): boolean =>
  [`${root}/catalog.xml`, `${root}/catalog/catalog.xml`].includes(address);
