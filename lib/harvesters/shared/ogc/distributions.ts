import type { Distribution } from "../../../model/dataset";
import { asNumber, asObject, asText, asTexts, type JsonObject } from "../loose-json";
import type { Link } from "./links";

const FILE_RELATIONS = /^(?:enclosure|download)$/;
const SERVICE_RELATIONS = /^(?:items|data|service|coverage|map|tiles|tilesets-\w+|wms|wmts|wfs|xyz|pmtiles)$/;
const NOT_DATA_ROLES = /^(?:thumbnail|overview|metadata|search|graphic)$/;

const FORMATS: [mediaType: RegExp, name: string][] = [
  [/^OGC:WMS/i, "WMS"],
  [/^OGC:WMTS/i, "WMTS"],
  [/^OGC:WFS/i, "WFS"],
  [/^OGC:WCS/i, "WCS"],
  [/fg\+json/, "JSON-FG"],
  [/geo\+json/, "GeoJSON"],
  [/ld\+json/, "JSON-LD"],
  [/json/, "JSON"],
  [/geotiff/, "GeoTIFF"],
  [/geopackage/, "GeoPackage"],
  [/flatgeobuf/, "FlatGeobuf"],
  [/parquet/, "Parquet"],
  [/netcdf/, "NetCDF"],
  [/zarr/, "Zarr"],
  [/gml/, "GML"],
];

function formatOf(type: string | undefined): string | undefined {
  if (!type) return undefined;
  const plain = /^\w+\/(?:x-)?(csv|html|xml|zip|pdf|tiff|png|jpeg|jp2|hdf5?)\b/.exec(type)?.[1];
  return FORMATS.find(([pattern]) => pattern.test(type))?.[1] ?? plain?.toUpperCase();
}

function formatInUrl(href: string): string | undefined {
  return /(?:\.|[?&](?:output)?format=)(csv|zip|json|gml|xlsx?|pdf)(?:[?&]|$)/i
    .exec(href)?.[1]
    ?.toUpperCase();
}

/**
 * The links that lead to data. Only a whole file is a download: /items gives one page, in any format.
 * In a catalog record, a link with the relation `item`, or with none, is the resource that it describes.
 */
export function linkDistributions(links: Link[], isCatalogRecord: boolean): Distribution[] {
  return links.flatMap(({ href, rel, type, title, protocol, description, length }) => {
    const isResource = isCatalogRecord && (rel === "item" || rel === "" || protocol !== undefined);
    const isFile = FILE_RELATIONS.test(rel) || (isResource && /download/i.test(`${type} ${protocol}`));
    if (!isFile && !isResource && !SERVICE_RELATIONS.test(rel)) return [];
    return {
      title,
      description,
      [isFile ? "downloadUrl" : "accessUrl"]: href,
      format: formatOf(protocol) ?? formatOf(type) ?? (isFile ? formatInUrl(href) : undefined),
      mediaType: type?.includes("/") ? type : undefined,
      byteSize: asNumber(length),
    };
  });
}

export function assetDistributions(assets: unknown): Distribution[] {
  return Object.entries(asObject(assets)).flatMap(([id, value]) => {
    const asset = asObject(value);
    const roles = asTexts(asset.roles ?? id);
    if (!asText(asset.href) || (roles.length > 0 && roles.every((role) => NOT_DATA_ROLES.test(role))))
      return [];
    const mediaType = asText(asset.type);
    return {
      id,
      title: asText(asset.title) ?? id,
      description: asText(asset.description),
      [mediaType === "text/html" ? "accessUrl" : "downloadUrl"]: asText(asset.href),
      format: formatOf(mediaType) ?? formatInUrl(asText(asset.href) ?? ""),
      mediaType,
      byteSize: asNumber(asset["file:size"]),
      modified: asText(asset.updated),
    };
  });
}

/** The queries of OGC API Environmental Data Retrieval, unless `links` has them too. */
export function queryDistributions(fields: JsonObject, links: Link[]): Distribution[] {
  return Object.entries(asObject(fields.data_queries)).flatMap(([name, query]) => {
    const link = asObject(asObject(query).link);
    const accessUrl = asText(link.href);
    if (!accessUrl || links.some(({ href }) => href.startsWith(accessUrl))) return [];
    return { title: asText(link.title) ?? `${name} query`, accessUrl, format: "OGC API EDR" };
  });
}
