import { findOrCreateOrganisation } from "@/lib/accounts/organisations";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Rows, transaction, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { AlreadyRegistered } from "@/lib/model/repository/already-registered";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { refuseCopy } from "../copies";
import { draftRepository, type Registration, type RepositoryDraft } from "../draft-repository";
import { takeTurn } from "../find-repository";
import { getRepository } from "../read/list-repositories";
import { columnsOf } from "../stored-settings";
import { announceSubmission } from "./announce";

/** Queues nothing: the repository waits until an administrator queues its first harvest. */
export async function createRepository(actor: Actor, input: Registration): Promise<RepositoryView> {
  const draft = await draftRepository(actor, input);
  const created = await transaction(async (tx) => {
    const row = await registerDraft(tx, actor, draft);
    await announceSubmission(tx, actor, row);
    return row;
  });
  return getRepository(actor, created);
}

export async function registerDraft(
  tx: Transaction,
  actor: Actor,
  { owner, ...draft }: RepositoryDraft,
): Promise<Rows.Repository> {
  await takeTurn(tx);
  const { id: organisationId } = "id" in owner ? owner : await findOrCreateOrganisation(owner.name, tx);
  await refuseCopy(tx, { ...columnsOf(draft.settings), organisationId });
  return insertRepository(tx, actor, { ...draft, organisationId });
}

export async function insertRepository(
  tx: Transaction,
  actor: Actor,
  { settings, ...rest }: Omit<RepositoryDraft, "owner"> & { organisationId: string; id?: string },
): Promise<Rows.Repository> {
  const row = await tx.repository.create({ data: { ...columnsOf(settings), ...rest } });
  const summary = message("repositories.audit.registered", { name: row.name });
  await recordAudit(tx, actor, {
    action: "repository.create",
    subjectId: row.id,
    summary,
    details: settings,
  });
  return row;
}

interface Registered {
  repository: { id: string; name: string; url: string; protocol: string };
  created: boolean;
}

/** For lists that may be sent twice: a source that its organisation already harvests is left as it is. */
export async function registerOnce(actor: Actor, input: Registration): Promise<Registered> {
  const draft = await draftRepository(actor, input);
  try {
    const { id, name, url, protocol } = await transaction((tx) => registerDraft(tx, actor, draft));
    return { repository: { id, name, url, protocol }, created: true };
  } catch (error) {
    if (!(error instanceof AlreadyRegistered)) throw error;
    const { id, name, url, protocol } = await db.repository.findUniqueOrThrow({
      where: { id: error.existing.id },
    });
    return { repository: { id, name, url, protocol }, created: false };
  }
}
