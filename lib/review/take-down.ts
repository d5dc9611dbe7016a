import { recordAudit } from "@/lib/audit/record-audit";
import { changeDatasets, readDocuments, type DatasetState } from "@/lib/catalog/dataset-state";
import { takedownMarks } from "@/lib/catalog/takedown-marks";
import { eraseTables } from "@/lib/datastore/erase-tables";
import { transaction, type Transaction } from "@/lib/db";
import { packText } from "@/lib/db/packed-text";
import type { Actor } from "@/lib/model/actor";
import { normaliseDataset } from "@/lib/model/normalise-dataset";
import type { StaffDatasetDetail, TakeDown } from "@/lib/model/review";
import { lockDataset } from "./lock-dataset";
import { getStaffDataset } from "./staff-datasets";

const ERASED = "Erased by a takedown";

/** Nothing clears `takenDownAt`. The row stays, so that a harvest knows the record and passes over it. */
export async function takeDown(actor: Actor, { id, reason, erase }: TakeDown): Promise<StaffDatasetDetail> {
  const key = await transaction(async (tx) => {
    const before = await lockDataset(tx, id);
    const set = { takenDownAt: before.takenDownAt ?? Date.now(), pendingAt: null, heldAt: null };
    await changeDatasets(tx, [{ before, set: erase ? { ...set, overrides: null } : set }]);
    if (before.takenDownAt === null) await blockReturn(tx, before);
    if (erase) await eraseCopies(tx, before.key, before.repositoryId, before.remoteId);
    await recordAudit(tx, actor, {
      action: "dataset.takedown",
      subjectId: id,
      summary: `Took a dataset down${erase ? " and erased its copies" : ""}: ${reason}`,
    });
    return before.key;
  });
  if (erase) await eraseTables(key);
  return getStaffDataset(actor, { id });
}

async function blockReturn(
  tx: Transaction,
  { repositoryId: id, latestRevisionId, publishedRevisionId }: DatasetState,
): Promise<void> {
  const documents = await readDocuments(tx.sql, [latestRevisionId, publishedRevisionId ?? 0]);
  const { takedowns } = await tx.repository.findUniqueOrThrow({ where: { id } });
  const marks = new Set([
    ...(JSON.parse(takedowns) as string[]),
    ...[...documents.values()].flatMap(takedownMarks),
  ]);
  await tx.repository.update({ where: { id }, data: { takedowns: JSON.stringify([...marks]) } });
}

async function eraseCopies(
  tx: Transaction,
  datasetKey: number,
  repositoryId: string,
  remoteId: string,
): Promise<void> {
  await tx.revision.updateMany({
    where: { datasetKey },
    data: {
      title: ERASED,
      document: JSON.stringify(normaliseDataset({ title: ERASED })),
      original: packText(ERASED),
      originalType: "text/plain",
    },
  });
  await tx.catalogEntry.updateMany({ where: { datasetKey }, data: { slug: null } });
  await tx.jobRecord.updateMany({
    where: { job: { repositoryId, dryRun: true }, remoteId },
    data: { document: null },
  });
}
