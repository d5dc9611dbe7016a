import type { DatasetDocument, Distribution } from "./dataset";

/** Media types and file extensions whose usual name is not simply their upper case. */
const FORMAT_NAMES = new Map([
  ["comma-separated-values", "CSV"],
  ["tab-separated-values", "TSV"],
  ["plain", "TXT"],
  ["htm", "HTML"],
  ["geojson", "GeoJSON"],
  ["geo+json", "GeoJSON"],
  ["ld+json", "JSON-LD"],
  ["rdf+xml", "RDF"],
  ["turtle", "TTL"],
  ["netcdf", "NetCDF"],
  ["geotiff", "GeoTIFF"],
  ["geopackage+sqlite3", "GPKG"],
  ["shapefile", "SHP"],
  ["zip-compressed", "ZIP"],
  ["ms-excel", "XLS"],
  ["msword", "DOC"],
  ["openxmlformats-officedocument.spreadsheetml.sheet", "XLSX"],
  ["openxmlformats-officedocument.wordprocessingml.document", "DOCX"],
  ["oasis.opendocument.spreadsheet", "ODS"],
  ["google-earth.kml+xml", "KML"],
  ["google-earth.kmz", "KMZ"],
  ["apache.parquet", "PARQUET"],
  ["octet-stream", ""],
]);
const LONGEST_FORMAT = 40;

/** One short name for a format, whether the source wrote "csv", ".CSV", "text/csv" or a vocabulary's URI. */
export function formatLabel({ format, mediaType }: Distribution): string | undefined {
  const written = (format ?? mediaType)?.slice(0, 200).toLowerCase();
  if (!written) return undefined;
  const name = written
    .replace(/\s*;.*/, "")
    .replace(/^(?:https?:.*|text|application|image|audio|video)\/(?:x-|vnd\.)?|^\./, "");
  return (FORMAT_NAMES.get(name) ?? name.slice(0, LONGEST_FORMAT).toUpperCase()) || undefined;
}

export function formatLabels({ distributions }: DatasetDocument): string[] {
  const labels = new Set<string>();
  for (const distribution of distributions) {
    const label = formatLabel(distribution);
    if (label) labels.add(label);
  }
  return [...labels];
}

/** The addresses and SPDX ids of the licences that most catalogs use. */
const CREATIVE_COMMONS =
  /^(?:https?:\/\/(?:www\.)?creativecommons\.org\/licenses\/|cc-)(by(?:-nc)?(?:-sa|-nd)?)[/-](\d\.\d)\/?(?:(?:legalcode|deed)[\w.-]*)?$/i;
const CC0 = /^https?:\/\/(?:www\.)?creativecommons\.org\/publicdomain\/zero\/1\.0|^cc0(?:-1\.0)?$|^cc-zero$/i;
const ODBL = /^https?:\/\/(?:www\.)?opendatacommons\.org\/licenses\/odbl|^odbl(?:-1\.0)?$|^odc-odbl$/i;

/** One name for a well-known licence, however each source words it, and otherwise the source's own. */
export function licenseLabel({ license }: DatasetDocument): string | undefined {
  return (
    knownLicense(license?.url) ?? knownLicense(license?.id) ?? license?.title ?? license?.id ?? license?.url
  );
}

function knownLicense(name: string | undefined): string | undefined {
  if (!name) return undefined;
  const [, terms, version] = CREATIVE_COMMONS.exec(name) ?? [];
  if (terms) return `CC ${terms.toUpperCase()} ${version}`;
  if (CC0.test(name)) return "CC0 1.0";
  return ODBL.test(name) ? "ODbL 1.0" : undefined;
}
