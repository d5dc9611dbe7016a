import type { Distribution, Reference } from "@/lib/model/dataset/dataset";
import { serviceBehind } from "./endpoints";

export interface Link {
  url?: string;
  title?: string;
  description?: string;
  /** Whatever the record says of the link's kind: "OGC:WMS", "WWW:DOWNLOAD-1.0-http--download", a media type. */
  protocol?: string;
  /** ISO's function code, such as "download" or "information". */
  purpose?: string;
  format?: string;
}

const SERVICES: [RegExp, string][] = [
  [/\bwmts\b/i, "WMTS"],
  [/\bwms\b|WMSServer|web map service/i, "WMS"],
  [/\bwfs\b|WFSServer|web feature service/i, "WFS"],
  [/\bwcs\b|WCSServer|web coverage service/i, "WCS"],
  [/ogc[ :_-]?api/i, "OGC API"],
  [/esri:rest|\/rest\/services\/.+\/(?:Map|Feature|Image)Server\b/i, "ArcGIS REST"],
  [/opendap|\/dodsC\//i, "OPeNDAP"],
];
const FILE =
  /\.(csv|tsv|xlsx?|ods|json|geojson|gml|km[lz]|gpkg|shp|zip|7z|gz|tar|tiff?|nc|hdf|h5|la[sz]|parquet|pdf|txt)$/i;
const MEDIA_TYPE = /\b(?:text|application|image)\/[\w.+-]+/;
const PREVIEW = /thumbnail|preview|browsegraphic/i;
/** Dublin Core gives a link's name as its purpose, and "Budget preview" is data. */
const PREVIEW_PURPOSE = /^(?:(?:large|small)[_ -]?)?(?:thumbnail|preview|browsegraphic)$/i;

export const isUrl = (text: string | undefined): text is `${string}://${string}` =>
  /^(?:https?|s?ftps?):\/\/\S+$/i.test(text ?? "");

export interface SortedLinks {
  distributions: Distribution[];
  thumbnails: Reference[];
  landingPage?: string;
}

const isPreview = ({ protocol = "", purpose = "" }: Link): boolean =>
  PREVIEW.test(protocol) || PREVIEW_PURPOSE.test(purpose);

/** Tells files from services, pages and pictures, and finds the page that describes the dataset. */
export function readLinks(links: Link[]): SortedLinks {
  const addressed = links.filter(
    ({ url = "" }) => /^(?:\w+:\/\/|www\.|\.{0,2}\/\S)/.test(url) && !/GetLegendGraphic/i.test(url),
  );
  const thumbnails = addressed.filter(isPreview).map(({ url, description }) => ({ url, title: description }));
  const usable = addressed.filter((link) => !isPreview(link));
  const distributions = usable.map(toDistribution);
  const pages = usable.filter(({ url = "" }, index) => {
    const { accessUrl, format } = distributions[index] ?? {};
    return accessUrl && !format && /^http/i.test(url);
  });
  const page = pages.find(({ purpose }) => purpose === "information") ?? pages[0];
  return { distributions, thumbnails, landingPage: page?.url };
}

function toDistribution({
  url = "",
  title,
  description,
  protocol = "",
  purpose,
  format,
}: Link): Distribution {
  const [path = ""] = url.split(/[?#]/);
  // Some catalogs give a format's name where the protocol belongs.
  const extension = (FILE.exec(path) ?? FILE.exec(`.${protocol.trim()}`))?.[1]?.toUpperCase();
  const requested = /[?&]service=(\w+)/i.exec(url)?.[1];
  const service = extension ? undefined : serviceNamedIn(requested ?? "", protocol, path);
  if (service)
    return { title, description, accessUrl: url, format: service, service: serviceBehind(url, service) };

  const mediaType = MEDIA_TYPE.exec(protocol)?.[0];
  const isPage = mediaType === "text/html" || /\.html?$|\/$/.test(path);
  const isFile = extension ?? (!isPage && (mediaType ?? /download/i.test(`${protocol} ${purpose}`)));
  return isFile
    ? { title, description, downloadUrl: url, format: extension ?? format, mediaType }
    : { title, description, accessUrl: url };
}

function serviceNamedIn(...clues: string[]): string | undefined {
  for (const clue of clues) {
    const service = SERVICES.find(([pattern]) => pattern.test(clue));
    if (service) return service[1];
  }
  return undefined;
}
