import { findAccessRights } from "../../../vocabulary/access-rights";
import type { Distribution, DistributionDraft } from "../../../model/dataset/dataset";
import { asNumber, asObject, asText, asTexts, isObject, type JsonObject, requireBlank } from "../loose-json";
import { licenceOf } from "./licence";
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
export function linkDistributions(links: Link[], isCatalogRecord: boolean): DistributionDraft[] {
  return links.flatMap(({ href, rel, type, title, protocol, description, length, members = {} }) => {
    const isResource = isCatalogRecord && (rel === "item" || rel === "" || protocol !== undefined);
    const isFile = FILE_RELATIONS.test(rel) || (isResource && /download/i.test(`${type} ${protocol}`));
    if (!isFile && !isResource && !SERVICE_RELATIONS.test(rel)) return [];
    return {
      title,
      description,
      [isFile ? "downloadUrl" : "accessUrl"]: href,
      format:
        formatOf(protocol) ??
        asText(members.format) ??
        formatOf(type) ??
        (isFile ? formatInUrl(href) : undefined),
      mediaType: type?.includes("/") ? type : undefined,
      byteSize: asNumber(length),
      license: licenceOf(asText(members.license)),
      rights: asText(members.rights),
      accessRights: findAccessRights(asText(members.accessRights)),
    };
  });
}

export function assetDistributions(assets: unknown): DistributionDraft[] {
  if (!isObject(assets)) requireBlank(assets, "assets", "assets");
  return Object.entries(asObject(assets)).flatMap(([id, value]) => {
    const asset = asObject(value);
    // Early collections describe their items' assets here, with no address.
    if (!asText(asset.href)) requireBlank(isObject(value) ? asset.href : value, "assets", "assets");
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
      license: licenceOf(asText(asset.license)),
      issued: asText(asset.published ?? asset.created),
      checksum: checksumOf(asText(asset["file:checksum"])),
    };
  });
}

/** A multihash begins with its algorithm's code and its length. */
const MULTIHASH_PREFIXES = Object.entries({
  "1114": "SHA-1",
  "1220": "SHA-256",
  "1340": "SHA-512",
  d50110: "MD5",
});

function checksumOf(multihash = ""): Distribution["checksum"] {
  const [prefix = "", algorithm = "multihash"] =
    MULTIHASH_PREFIXES.find(([start]) => multihash.startsWith(start)) ?? [];
  return { algorithm, value: multihash.slice(prefix.length) };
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
