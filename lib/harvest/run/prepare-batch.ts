import { draftRevisions, type Draft } from "@/lib/catalog/compare-records";
import { isLive } from "@/lib/catalog/dataset-status";
import { readRecordSummaries, type RecordSummary } from "@/lib/catalog/stored-records";
import { db, query } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Item } from "../listing/import-entry";
import type { Batch } from "../listing/read-pass";
import { upgradeDatasets } from "../upgrade/upgrade-datasets";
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
 * Compares a batch with what is stored, and stores none of it. No two batches of a job hold the same record,
 * so this may run while the batch before is being stored.
 */
export async function prepareBatch(run: Run, batch: Batch): Promise<PreparedBatch> {
  const { repository, compare } = run;
  const remoteIds = batch.items.flatMap((item) => item.remoteId ?? []);
  const known = await readUpgraded(repository.id, remoteIds);
  const items = (await skipOwnDatasets(batch.items, known)).map((item): Item => {
    const stored = known.get(item.remoteId ?? "");
    const isTakenDown = stored
      ? stored.takenDownAt !== null
      : item.remoteId && run.isTakenDown(item.remoteId, item.kind === "dataset" ? item.document : undefined);
    return isTakenDown && item.kind !== "deleted"
      ? { kind: "skipped", remoteId: item.remoteId, reason: message("harvest.record.takenDown") }
      : item;
  });
  noteInLedger(run, items, known);
  for (const [remoteId, stamp] of batch.stamps) run.ledger.noteStamp(remoteId, stamp);

  const datasets = items.filter((item) => item.kind === "dataset");
  const compared = items.map((item): Compared =>
    item.kind === "dataset" ? { kind: "listed", remoteId: item.remoteId } : item,
  );
  return { ...batch, items: compared, drafts: await draftRevisions(datasets, known, compare), known };
}

/** Counts the records that are new to the source's total, and remembers those that leave no dataset behind. */
function noteInLedger(run: Run, items: Item[], known: Known): void {
  const { ledger, progress } = run;
  const failed = new Set(progress.checkpoint.plan.failed?.map(({ remoteId }) => remoteId));
  for (const item of items) {
    const { remoteId, kind } = item;
    if (!remoteId || (kind === "skipped" && item.stays)) continue;
    const stored = known.get(remoteId);
    if (!(stored && isLive(stored)) && !failed.has(remoteId) && !ledger.wasPassedOver(remoteId))
      run.arrivals++;
    ledger.notePassedOver(remoteId, kind === "skipped" || kind === "deleted");
  }
}

/** A run that gets to a dataset before the upgrade does must compare like with like. */
async function readUpgraded(repositoryId: string, remoteIds: string[]): Promise<Known> {
  const known = await readRecordSummaries(query, repositoryId, remoteIds);
  const isUpgraded = await upgradeDatasets([...known.values()]);
  return isUpgraded ? readRecordSummaries(query, repositoryId, remoteIds) : known;
}

/** Our feeds list a dataset's permanent URL among its identifiers, and other portals pass that on. */
const DATASET_URL = /\/datasets\/([\da-f-]{36})$/;

/** Skips new records that are this portal's own datasets come back, so that portals can harvest each other. */
async function skipOwnDatasets(items: Item[], known: ReadonlyMap<string, unknown>): Promise<Item[]> {
  const idsOf = (item: Item): string[] =>
    item.kind === "dataset" && !known.has(item.remoteId)
      ? item.document.identifiers.flatMap((identifier) => DATASET_URL.exec(identifier)?.[1] ?? [])
      : [];
  const named = items.flatMap(idsOf);
  if (named.length === 0) return items;

  const rows = await db.dataset.findMany({ where: { id: { in: named } }, select: { id: true } });
  const ours = new Set(rows.map(({ id }) => id));
  return items.map((item) =>
    idsOf(item).some((id) => ours.has(id))
      ? { kind: "skipped", remoteId: item.remoteId, reason: message("harvest.record.ourOwn") }
      : item,
  );
}
