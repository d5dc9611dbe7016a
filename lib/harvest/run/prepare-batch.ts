import { draftRevisions, type Draft } from "@/lib/catalog/compare-records";
import { inTurns } from "@/lib/catalog/in-turns";
import { readRecordSummaries, type RecordSummary } from "@/lib/catalog/stored-records";
import { isBlocked } from "@/lib/catalog/takedown-marks";
import { sql } from "@/lib/db";
import { documentTerms } from "@/lib/search/text/document-terms";
import { failure, type Item } from "../listing/import-entry";
import type { Batch } from "../listing/read-listing";
import { withoutEchoes } from "./echoes";
import type { Run } from "./run";

export type Known = ReadonlyMap<string, RecordSummary>;

/** What is left to say of an entry once its record has been compared. A changed one has a draft as well. */
export type Compared = Exclude<Item, { kind: "dataset" }> | { kind: "listed"; remoteId: string };

export interface PreparedBatch extends Omit<Batch, "items"> {
  items: Compared[];
  drafts: Draft[];
  known: Known;
}

/**
 * Compares a batch with what is stored, and changes nothing. No two batches of a job hold the same record,
 * so this may run while the batch before is being stored.
 */
export async function prepareBatch({ job, repository, compare }: Run, batch: Batch): Promise<PreparedBatch> {
  const remoteIds = batch.items.flatMap((item) => item.remoteId ?? []);
  const known = await readRecordSummaries(sql, repository.id, remoteIds);
  const blocked = JSON.parse(repository.takedowns) as string[];
  const items = (await withoutEchoes(batch.items, known)).map((item): Item => {
    const stored = known.get(item.remoteId ?? "");
    const isTakenDown = stored
      ? stored.takenDownAt !== null && item.kind !== "deleted"
      : item.kind === "dataset" && isBlocked(item.document, blocked);
    return isTakenDown
      ? { kind: "skipped", remoteId: item.remoteId, reason: "An administrator took it down" }
      : item;
  });

  const failures = new Map<string, Compared>();
  const drafts = await draftRevisions(
    items.filter((item) => item.kind === "dataset"),
    known,
    { ...compare, onFailure: (remoteId, error) => failures.set(remoteId, failure(remoteId, error)) },
  );
  if (repository.review === "none" && !job.dryRun) {
    const added = drafts.filter((draft) => !known.has(draft.remoteId));
    await inTurns(added, (draft) => (draft.terms = documentTerms(draft.document)));
  }

  const compared = items.map((item): Compared =>
    item.kind === "dataset"
      ? (failures.get(item.remoteId) ?? { kind: "listed", remoteId: item.remoteId })
      : item,
  );
  return { ...batch, items: compared, drafts, known };
}
