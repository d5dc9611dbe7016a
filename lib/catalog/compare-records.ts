import { query, type Rows } from "@/lib/db";
import { packText } from "@/lib/db/packed-text";
import type { DatasetDocument, DatasetField } from "@/lib/model/dataset/dataset";
import { contentHashOf, hashOf, originalHashOf } from "./fingerprint";
import type { Judgement } from "./judge-revision";
import { maskingLocks, withLockedFields } from "./locked-fields";
import { readDocuments } from "./read-document";
import { derivedFrom, type Fold, foldOf } from "./revision-content";
import {
  type Arrival,
  compareRevision,
  type OriginalReader,
  readWholeRevisions,
  type WholeRevision,
} from "./sameness/compare-revision";
import type { RecordSummary } from "./stored-records";

export interface IncomingRecord {
  remoteId: string;
  document: DatasetDocument;
  original: string;
  originalType: string;
}

export type RevisionContent = Omit<
  Rows.Revision,
  "id" | "datasetKey" | "jobId" | "createdAt" | "baseId" | keyof Judgement
>;

/** A record that is new or differs from its latest revision, ready to store. */
export interface Draft {
  remoteId: string;
  document: DatasetDocument;
  content: RevisionContent;
  /** The revision whose original says the same thing, so that only our mapping of it has changed. */
  remaps?: number;
  /** All that need be kept of the latest revision, which differs only in dates. */
  fold?: Fold;
}

export interface CompareOptions {
  lockedFields?: readonly DatasetField[];
  /** Without it, as for what a person has typed, the document alone is compared, and nothing in it is noise. */
  reader?: OriginalReader;
}

type Candidate = Arrival & { json: string; documentHash: string; originalHash: string };

/** Picks out the records that need a revision. No lock need be held. */
export async function draftRevisions(
  records: readonly IncomingRecord[],
  stored: ReadonlyMap<string, RecordSummary>,
  options: CompareOptions = {},
): Promise<Draft[]> {
  const candidates = await withOtherHashes(records, stored, options);
  const { reader } = options;
  if (!reader) return candidates.map((candidate) => draftOf(candidate, contentHashOf(candidate.json)));

  const known = candidates.flatMap(({ remoteId }) => stored.get(remoteId) ?? []);
  const revisions = await readWholeRevisions(
    query,
    known.flatMap(({ latestRevisionId, publishedRevisionId }) => [
      latestRevisionId,
      publishedRevisionId ?? 0,
    ]),
  );
  const drafts: Draft[] = [];
  for (const candidate of candidates) {
    const { latestRevisionId, publishedRevisionId } = stored.get(candidate.remoteId) ?? {};
    const [latest, published] = [latestRevisionId, publishedRevisionId].map((id) => revisions.get(id ?? 0));
    const draft = latest ? await revise(candidate, reader, latest, published) : draftOf(candidate);
    if (draft) drafts.push(draft);
  }
  return drafts;
}

/** Equal hashes prove a record unchanged, as most are. Unequal ones prove nothing. */
async function withOtherHashes(
  records: readonly IncomingRecord[],
  stored: ReadonlyMap<string, RecordSummary>,
  { lockedFields = [], reader }: CompareOptions,
): Promise<Candidate[]> {
  const published = await readDocuments(
    query,
    lockedFields.length ? [...stored.values()].flatMap((known) => known.publishedRevisionId ?? []) : [],
  );
  return records.flatMap((record) => {
    const { remoteId, original, originalType, document: mapped } = record;
    const known = stored.get(remoteId);
    const document = withLockedFields(mapped, published.get(known?.publishedRevisionId ?? 0), lockedFields);
    const masked = maskingLocks(document, mapped, lockedFields);
    const json = JSON.stringify(document);
    const [documentHash, originalHash] = [hashOf(json), originalHashOf(original, masked)];
    if (documentHash === known?.documentHash && (!reader || originalHash === known.originalHash)) return [];
    return { remoteId, original, originalType, mapped, document, masked, json, documentHash, originalHash };
  });
}

async function revise(
  candidate: Candidate,
  reader: OriginalReader,
  latest: WholeRevision,
  published: WholeRevision | undefined,
): Promise<Draft | undefined> {
  const difference = await compareRevision(latest, candidate, reader);
  if (difference === "none") return undefined;
  if (difference === "mapping") return { ...draftOf(candidate), remaps: latest.id };
  if (difference === "dates") {
    const fold = foldOf(latest.id, latest, { document: candidate.json, original: candidate.original });
    return { ...draftOf(candidate, latest.contentHash), fold };
  }
  const fromPublic =
    published && published !== latest && (await compareRevision(published, candidate, reader));
  return draftOf(
    candidate,
    fromPublic === "none" || fromPublic === "dates" ? published?.contentHash : undefined,
  );
}

function draftOf(
  { remoteId, document, json, original, originalType, masked, documentHash, originalHash }: Candidate,
  contentHash = hashOf(documentHash + originalHash),
): Draft {
  const content: RevisionContent = {
    contentHash,
    documentHash,
    originalHash,
    ...derivedFrom(document),
    originalType,
    document: json,
    original: packText(original),
    masked: masked.length > 0,
  };
  return { remoteId, document, content };
}
