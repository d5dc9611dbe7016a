import type { DatasetDocument, Distribution } from "./dataset";

const MACHINE_READABLE =
  /csv|tsv|tab-sep|json|xml|rdf|turtle|ttl|parquet|xls|spreadsheet|\bods\b|gml|km[lz]|shp|shape|gpkg|geopackage|tiff|netcdf|hdf|zarr|grib|wfs|wcs|sdmx|sparql|api|rest|gtfs|sqlite/i;

const isMachineReadable = ({ format = "", mediaType = "", downloadUrl = "" }: Distribution): boolean =>
  MACHINE_READABLE.test(
    format || mediaType ? `${format} ${mediaType}` : (/\.\w+$/.exec(downloadUrl)?.[0] ?? ""),
  );

/** Revisions store the result as bits, so a check keeps its `bit` for good. */
export const QUALITY_CHECKS = [
  { id: "description", bit: 1, label: "Has a description", gap: "No description" },
  { id: "license", bit: 2, label: "Names a licence", gap: "No licence" },
  { id: "contact", bit: 4, label: "Gives a way to get in touch", gap: "No contact" },
  { id: "dates", bit: 8, label: "Says when it was issued or modified", gap: "No dates" },
  { id: "keywords", bit: 16, label: "Has keywords", gap: "No keywords" },
  {
    id: "machine-readable",
    bit: 32,
    label: "Has a machine-readable distribution",
    gap: "No machine-readable file",
  },
] as const;

export type QualityCheck = (typeof QUALITY_CHECKS)[number];

const PASSES: Record<QualityCheck["id"], (document: DatasetDocument) => unknown> = {
  description: (document) => document.description,
  license: ({ license, distributions }) =>
    license ?? (distributions.length > 0 && distributions.every((file) => file.license)),
  contact: (document) => document.contacts.some((contact) => contact.email ?? contact.phone ?? contact.url),
  dates: (document) => document.issued ?? document.modified,
  keywords: (document) => document.keywords.length,
  // A series' files are its members', and a service is itself for machines.
  "machine-readable": ({ kind, service, distributions }) =>
    kind === "series" || (service?.endpointUrl ?? distributions.some(isMachineReadable)),
};

export function qualityBits(document: DatasetDocument): number {
  return QUALITY_CHECKS.reduce((bits, check) => (PASSES[check.id](document) ? bits | check.bit : bits), 0);
}

export function qualityGaps(bits: number): QualityCheck[] {
  return QUALITY_CHECKS.filter((check) => !(bits & check.bit));
}
