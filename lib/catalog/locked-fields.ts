import { type DatasetDocument, type DatasetField, Terms } from "@/lib/model/dataset/dataset";
import { isBlank } from "@/lib/model/dataset/diff";
import { ONCE_EXTRAS } from "@/lib/model/dataset/version";
import { replaceFields } from "./replace-fields";

/** A CKAN's groups are its themes over again. */
const ALSO_KEPT: Partial<Record<DatasetField, readonly DatasetField[]>> = {
  extras: ONCE_EXTRAS,
  themes: ["groups"],
};

export const coveredBy = (lock: DatasetField): DatasetField[] => [lock, ...(ALSO_KEPT[lock] ?? [])];

/** A lock keeps a field's published value, once it has one. */
export function withLockedFields(
  incoming: DatasetDocument,
  published: DatasetDocument | undefined,
  locks: readonly DatasetField[],
): DatasetDocument {
  if (!published) return incoming;
  const onFiles = Terms.keyof().options.filter((term) => published.distributions.some((file) => file[term]));
  const hasValue = (field: DatasetField): boolean =>
    !isBlank(published[field]) || onFiles.some((term) => term === field);
  const fields = locks.map(coveredBy).filter((covered) => covered.some(hasValue));
  return replaceFields(incoming, fields.flat(), published);
}

/** The locks that keep something of `mapped` out of `kept`. */
export function maskingLocks(
  kept: DatasetDocument,
  mapped: DatasetDocument,
  locks: readonly DatasetField[],
): DatasetField[] {
  if (kept === mapped) return [];
  const json = JSON.stringify(kept);
  if (json === JSON.stringify(mapped)) return [];
  return locks.filter((lock) => JSON.stringify(replaceFields(kept, coveredBy(lock), mapped)) !== json);
}
