import { maskedFields } from "@/lib/catalog/fingerprint";
import { coveredBy } from "@/lib/catalog/locked-fields";
import { replaceFields } from "@/lib/catalog/replace-fields";
import type { OriginalReader } from "@/lib/catalog/sameness/compare-revision";
import type { DatasetDocument, DatasetField } from "@/lib/model/dataset/dataset";

export interface OldRevision {
  id: number;
  remoteId: string;
  isApproved: boolean;
  document: DatasetDocument;
  original: string;
  originalHash: string;
  /** With the protocol and the settings of the run that stored it. Undefined if its plug-in is missing. */
  reader: OriginalReader | undefined;
  /** The locks that may have held when it was stored. */
  locks: readonly DatasetField[];
}

export interface Reading {
  id: number;
  before: DatasetDocument;
  /** Undefined where the revision keeps its document. */
  after: DatasetDocument | undefined;
}

/** Maps one dataset's originals again, oldest first. What a lock kept out of a document stays out. */
export function rereadRevisions(revisions: readonly OldRevision[]): Reading[] {
  const readings: Reading[] = [];
  const approved: Reading[] = [];
  for (const revision of revisions) {
    const { id, document: before, original, remoteId, reader } = revision;
    const masked = maskedFields(revision);
    let after = masked && reader?.remap(original, remoteId);
    for (const lock of masked ?? []) {
      // The value came from an earlier revision, whose own original may say more about it.
      const lockedTo = (from: DatasetDocument): string => JSON.stringify(replaceFields(before, [lock], from));
      const giver = approved.findLast((earlier) => lockedTo(earlier.before) === lockedTo(before));
      after &&= replaceFields(after, coveredBy(lock), giver?.after ?? before);
    }
    readings.push({ id, before, after });
    if (revision.isApproved) approved.push({ id, before, after });
  }
  return readings;
}
