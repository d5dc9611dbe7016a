import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { config } from "@/lib/config";

export function publicUrl(path: string): string {
  return config().HARVEST_PUBLIC_URL + path;
}

export function datasetUri(id: string): string {
  return publicUrl(`/datasets/${id}`);
}

/**
 * This portal's URI for a dataset, then the names that it came with. Those include the URI of every
 * portal that it has passed through, by which each of them knows its own record when it comes back.
 */
export function identifiersOf({ id, document }: PublicDataset): [own: string, ...others: string[]] {
  const own = datasetUri(id);
  return [own, ...document.identifiers.filter((identifier) => identifier !== own)];
}
