import { findFileType, formatName } from "../../vocabulary/file-types";
import { findLicense } from "../../vocabulary/licenses";
import type { DatasetDocument, Distribution, License, Terms } from "./dataset";

const LONGEST_FORMAT = 40;

/** One short name for a format, whether the source wrote "csv", ".CSV", "text/csv" or a vocabulary's URI. */
export function formatLabel({ format, mediaType }: Distribution): string | undefined {
  const written = (format ?? mediaType)?.slice(0, 200);
  if (!written) return undefined;
  const known = findFileType(written);
  if (known) return known.code === "OCTET" ? undefined : known.label;
  return formatName(written).slice(0, LONGEST_FORMAT).toUpperCase() || undefined;
}

export function formatLabels({ distributions }: DatasetDocument): string[] {
  const labels = new Set<string>();
  for (const distribution of distributions) {
    const label = formatLabel(distribution);
    if (label) labels.add(label);
  }
  return [...labels];
}

/** One name for a well-known licence, however each source words it, and otherwise the source's own. */
export function licenseLabel({ license }: Terms): string | undefined {
  return findLicense(license)?.label ?? license?.title ?? license?.id ?? license?.url;
}

/** For a format with room for one text: the licence's address, and otherwise its name. */
export const licenseReference = ({ license }: Terms): string | undefined =>
  license?.url ?? license?.title ?? license?.id;

/** One source may give a licence's address where another gives its name as well. */
export function sameLicense(one: License | undefined, other: License | undefined): boolean {
  if (!one || !other) return one === other;
  const [first, second] = [findLicense(one), findLicense(other)];
  if (first && second) return first === second;
  if (one.url && other.url) return one.url === other.url;
  return licenseLabel({ license: one }) === licenseLabel({ license: other });
}
