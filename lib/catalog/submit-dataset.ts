import { randomUUID } from "node:crypto";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, sql, transaction, type Rows } from "@/lib/db";
import { isStaffOf, type Actor } from "@/lib/model/actor";
import type { DatasetDocument, DatasetDraft, DatasetStatus } from "@/lib/model/dataset";
import { DIRECT } from "@/lib/model/direct";
import { AppError, RecordError } from "@/lib/model/errors";
import { normaliseDataset } from "@/lib/model/normalise-dataset";
import { draftRevisions } from "./compare-records";
import { lockRepository, statusOf } from "./dataset-state";
import { storeRevisions } from "./store-revisions";
import { readRecordSummaries, readStoredRecords } from "./stored-records";

export interface Submission {
  organisationId: string;
  /** A hand-made dataset to revise. Without it, a new one is made. */
  id?: string;
  draft: DatasetDraft;
}

/** Stores a hand-made dataset as a harvest would, so that it waits for the same approval. */
export async function submitDataset(
  actor: Actor,
  { organisationId, id, draft }: Submission,
): Promise<{ id: string; key: number; status: DatasetStatus }> {
  const document = readDraft(draft);
  const repository = await directRepository(actor, organisationId);
  const existing =
    id && (await db.dataset.findFirst({ where: { id, repositoryId: repository.id, takenDownAt: null } }));
  if (id && !existing)
    throw new AppError("not_found", "That dataset does not exist, or was not made by hand.");

  const remoteId = existing ? existing.remoteId : randomUUID();
  const record = { remoteId, document, original: JSON.stringify(document), originalType: "application/json" };
  const drafts = await draftRevisions([record], await readRecordSummaries(sql, repository.id, [remoteId]));

  return transaction(async (tx) => {
    await lockRepository(tx, repository.id);
    await storeRevisions(tx, { repository, drafts, seenAtSource: true });
    const stored = (await readStoredRecords(tx.sql, repository.id, [remoteId])).get(remoteId);
    if (!stored) throw new Error("The submitted dataset was not stored.");
    await recordAudit(tx, actor, {
      action: "dataset.submit",
      subjectId: stored.id,
      summary: `Submitted ${document.title}`,
    });
    return { id: stored.id, key: stored.key, status: statusOf(stored) };
  });
}

function readDraft(draft: DatasetDraft): DatasetDocument {
  try {
    return normaliseDataset(draft);
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    throw new AppError("invalid", "A dataset needs a title.", [
      { field: "title", message: "Give it a title." },
    ]);
  }
}

async function directRepository(actor: Actor, organisationId: string): Promise<Rows.Repository> {
  const organisation =
    isStaffOf(actor, organisationId) && (await db.organisation.findUnique({ where: { id: organisationId } }));
  if (!organisation) throw new AppError("not_found", "That organisation does not exist.");

  const id = `${DIRECT}-${organisationId}`;
  const { name } = organisation;
  return db.repository.upsert({
    where: { id },
    update: { name },
    create: { id, organisationId, name, url: "", protocol: DIRECT, frequency: "once", state: "accepted" },
  });
}
