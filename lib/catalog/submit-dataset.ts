import { randomUUID } from "node:crypto";
import { beginAudit, nameDatasets } from "@/lib/audit/record-audit";
import { db, transaction, type Rows, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { DatasetDocument, DatasetDraft, DatasetStatus } from "@/lib/model/dataset/dataset";
import { DIRECT } from "@/lib/model/dataset/direct";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { AppError, RecordError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { draftRevisions } from "./compare-records";
import { lockRepository } from "./dataset-state";
import { IS_LIVE, statusOf } from "./dataset-status";
import { requireDatasetsUnchanged } from "./editable-dataset";
import { hashOf } from "./fingerprint";
import { storeRevisions } from "./store-revisions";
import { readRecordSummaries, readStoredRecords } from "./stored-records";

export interface Submission {
  organisationId: string;
  /** A hand-made dataset to revise. Without it, a new one is made. */
  id?: string;
  draft: DatasetDraft;
  /** What the person saw of the dataset that they revise. */
  ifMatch?: IfMatch;
  /** Stores what belongs with the dataset. If it throws, nothing is stored. */
  attach?: (tx: Transaction, datasetId: string) => Promise<void>;
}

/** Stores a hand-made dataset as a harvest would, so that it waits for the same approval. */
export async function submitDataset(
  actor: Actor,
  { organisationId, id, draft, ifMatch, attach }: Submission,
): Promise<{ id: string; key: number; status: DatasetStatus }> {
  const document = readDraft(draft);
  const original = JSON.stringify(document);
  const repository = await directRepository(actor, organisationId);

  return transaction(async (tx) => {
    await lockRepository(tx, repository.id);
    const existing = id
      ? await findRevisable(tx, repository.id, id)
      : await findRepeated(tx, repository.id, original);
    if (existing) await requireDatasetsUnchanged(tx, [existing.key], ifMatch);

    const remoteId = existing?.remoteId ?? randomUUID();
    const record = { remoteId, document, original, originalType: "application/json" };
    const drafts = await draftRevisions(
      [record],
      await readRecordSummaries(tx.query, repository.id, [remoteId]),
    );
    await storeRevisions(tx, { repository, drafts, seenAtSource: true });
    const stored = (await readStoredRecords(tx.query, repository.id, [remoteId])).get(remoteId);
    if (!stored) throw new Error("The submitted dataset was not stored.");
    await attach?.(tx, stored.id);
    if (drafts.length > 0) {
      const summary = existing ? message("catalog.submit.changed") : message("catalog.submit.added");
      const eventId = await beginAudit(tx, actor, {
        action: "dataset.submit",
        subjectId: stored.id,
        summary,
      });
      await nameDatasets(tx, eventId, [stored.key]);
    }
    return { id: stored.id, key: stored.key, status: statusOf(stored) };
  });
}

async function findRevisable(tx: Transaction, repositoryId: string, id: string): Promise<Rows.Dataset> {
  const dataset = await tx.dataset.findFirst({ where: { id, repositoryId, takenDownAt: null } });
  if (!dataset) throw new AppError("not_found", message("catalog.submit.notHandMade"));
  return dataset;
}

/** The dataset that the same submission has already made, before a second click or a reply that was lost. */
function findRepeated(tx: Transaction, repositoryId: string, json: string): Promise<Rows.Dataset | null> {
  const latest = { documentHash: hashOf(json), verdict: { not: "rejected" } };
  return tx.dataset.findFirst({ where: { repositoryId, latest, ...IS_LIVE } });
}

function readDraft(draft: DatasetDraft): DatasetDocument {
  try {
    return normaliseDataset(draft);
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    throw new AppError("invalid", message("catalog.needsTitle"), [
      { field: "title", message: say(message("catalog.submit.giveTitle")) },
    ]);
  }
}

async function directRepository(actor: Actor, organisationId: string): Promise<Rows.Repository> {
  const organisation =
    can(actor, "dataset.submit", organisationId) &&
    (await db.organisation.findUnique({ where: { id: organisationId } }));
  if (!organisation) throw new AppError("not_found", message("catalog.submit.noSuchOrganisation"));

  const id = `${DIRECT}-${organisationId}`;
  const { name } = organisation;
  return db.repository.upsert({
    where: { id },
    update: { name },
    create: { id, organisationId, name, url: "", protocol: DIRECT, frequency: "once", state: "accepted" },
  });
}
