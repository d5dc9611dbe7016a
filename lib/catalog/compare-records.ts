import { dialect, sql, type Rows, type SqlValue } from "@/lib/db";
import { unpackText } from "@/lib/db/packed-text";
import { truncate } from "@/lib/model/clean-text";
import type { DatasetDocument, DatasetField } from "@/lib/model/dataset";
import { isBlank } from "@/lib/model/diff";
import { normaliseDataset } from "@/lib/model/normalise-dataset";
import { qualityBits } from "@/lib/model/quality";
import { readDocuments } from "./dataset-state";
import { contentHashOf, hashOf, originalHashOf } from "./fingerprint";
import { inTurns } from "./in-turns";
import type { RecordSummary } from "./stored-records";

export interface IncomingRecord {
  remoteId: string;
  document: DatasetDocument;
  /** Read only for a record that has changed, so it may be a getter, and may throw. */
  readonly original: string;
  originalType: string;
}

export type RevisionContent = Pick<
  Rows.Revision,
  "contentHash" | "documentHash" | "originalHash" | "quality" | "title" | "originalType" | "document"
> & { original: SqlValue };

/** A record that is new or differs from its latest revision, ready to store. */
export interface Draft {
  remoteId: string;
  document: DatasetDocument;
  content: RevisionContent;
  /** The revision whose original says the same thing, so that only our mapping of it has changed. */
  remaps?: number;
  /** What it can be found by, if it is new and likely to be published at once. */
  terms?: string[];
}

export interface CompareOptions {
  lockedFields?: readonly DatasetField[];
  /** Maps a stored original as today's harvester would. */
  remap?: (original: string, remoteId: string) => DatasetDocument | undefined;
  /** Takes a record whose original could not be written, so that it fails alone. */
  onFailure?: (remoteId: string, error: unknown) => void;
}

/** Picks out the records that need a revision. No lock need be held. */
export async function draftRevisions(
  records: readonly IncomingRecord[],
  stored: ReadonlyMap<string, RecordSummary>,
  { lockedFields = [], remap, onFailure }: CompareOptions = {},
): Promise<Draft[]> {
  const published = await readDocuments(
    sql,
    lockedFields.length ? [...stored.values()].flatMap((known) => known.publishedRevisionId ?? []) : [],
  );
  const keepLocked = (document: DatasetDocument, known: RecordSummary | undefined): DatasetDocument =>
    withLockedFields(document, published.get(known?.publishedRevisionId ?? 0), lockedFields);

  const drafts: Draft[] = [];
  const suspects = new Map<number, { draft: Draft; known: RecordSummary; masked: DatasetField[] }>();
  await inTurns(records, (record) => {
    const known = stored.get(record.remoteId);
    const document = keepLocked(record.document, known);
    const json = JSON.stringify(document);
    const documentHash = hashOf(json);
    if (documentHash === known?.documentHash) return;

    let original: string;
    try {
      original = record.original;
    } catch (error) {
      if (!onFailure) throw error;
      onFailure(record.remoteId, error);
      return;
    }

    const masked = lockedFields.filter(
      (field) => JSON.stringify(document[field]) !== JSON.stringify(record.document[field]),
    );
    const content: RevisionContent = {
      contentHash: contentHashOf(json),
      documentHash,
      originalHash: originalHashOf(original, masked),
      quality: qualityBits(document),
      title: truncate(document.title, 300),
      originalType: record.originalType,
      document: json,
      original: dialect().packed(original),
    };
    const draft: Draft = { remoteId: record.remoteId, document, content };
    drafts.push(draft);
    if (!known || known.contentHash === content.contentHash) return;
    if (known.originalHash === draft.content.originalHash) draft.remaps = known.latestRevisionId;
    else suspects.set(known.latestRevisionId, { draft, known, masked });
  });

  // Originals drift in ways that no mapping reads, such as view counts. Mapping the old one again sees past that.
  if (remap && suspects.size > 0) {
    const originals = await sql.all<{ id: number; original: Uint8Array }>(
      `SELECT "id", "original" FROM "Revision" WHERE "id" IN (?)`,
      [[...suspects.keys()]],
    );
    for (const { id, original } of originals) {
      const suspect = suspects.get(id);
      const text = unpackText(original);
      if (!suspect || originalHashOf(text, suspect.masked) !== suspect.known.originalHash) continue;
      const { draft, known } = suspect;
      const document = remap(text, draft.remoteId);
      if (
        document &&
        contentHashOf(JSON.stringify(keepLocked(document, known))) === draft.content.contentHash
      )
        draft.remaps = id;
    }
  }
  return drafts;
}

function withLockedFields(
  incoming: DatasetDocument,
  published: DatasetDocument | undefined,
  fields: readonly DatasetField[],
): DatasetDocument {
  if (!published) return incoming;
  const kept = fields.filter((field) => !isBlank(published[field])).map((field) => [field, published[field]]);
  return normaliseDataset({ ...incoming, ...(Object.fromEntries(kept) as Partial<DatasetDocument>) });
}
