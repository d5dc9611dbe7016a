import { recordAudit } from "@/lib/audit/record-audit";
import { type Rows, transaction, type Transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { NewRepository, RepositoryView } from "@/lib/model/repository";
import { announceSubmission } from "./announce";
import { draftRepository, type RepositoryDraft } from "./draft-repository";
import { getRepository } from "./get-repository";
import { columnsOf } from "./stored-settings";

/** Queues nothing: the repository waits until an administrator queues its first harvest. */
export async function createRepository(actor: Actor, input: NewRepository): Promise<RepositoryView> {
  const draft = await draftRepository(actor, input);
  const created = await transaction(async (tx) => {
    const row = await insertRepository(tx, actor, draft);
    await announceSubmission(tx, actor, row);
    return row;
  });
  return getRepository(actor, created);
}

export async function insertRepository(
  tx: Transaction,
  actor: Actor,
  { settings, ...rest }: RepositoryDraft & { id?: string },
): Promise<Rows.Repository> {
  const row = await tx.repository.create({ data: { ...columnsOf(settings), ...rest } });
  const summary = `Registered the repository ${row.name}`;
  await recordAudit(tx, actor, {
    action: "repository.create",
    subjectId: row.id,
    summary,
    details: settings,
  });
  return row;
}
