import { recordAudit } from "@/lib/audit/record-audit";
import { transaction, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { OrganisationRef } from "@/lib/model/account/account";
import type { Actor } from "@/lib/model/account/actor";
import { invalidField } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { RepositoryView, TransferRepository } from "@/lib/model/repository/repository";
import { refuseCopy } from "../copies";
import type { OwnedRepository } from "../editable-repository";
import { takeRepository } from "../find-repository";
import { getRepository } from "../read/list-repositories";

/** Its datasets, history and credentials go with it. */
export async function transferRepository(
  actor: Actor,
  { id, organisationId }: TransferRepository,
  ifMatch?: IfMatch,
): Promise<RepositoryView> {
  await transaction(async (tx) => {
    const row = await takeRepository(tx, actor, "repository.transfer", id, ifMatch);
    const organisation = await tx.organisation.findUnique({ where: { id: organisationId } });
    if (!organisation) throw invalidField("organisationId", message("accounts.organisation.notFound"));
    if (row.organisationId === organisationId) return;

    if (!row.deletedAt) await refuseCopy(tx, { ...row, organisationId });
    await storeTransfer(tx, actor, row, organisation);
  });
  return getRepository(actor, { id });
}

export async function storeTransfer(
  tx: Transaction,
  actor: Actor,
  { id, name, organisation }: OwnedRepository,
  heir: OrganisationRef,
): Promise<void> {
  await tx.repository.update({ where: { id }, data: { organisationId: heir.id } });
  await recordAudit(tx, actor, {
    action: "repository.transfer",
    subjectId: id,
    summary: message("repositories.audit.transferred", { name, organisation: heir.name }),
    details: { organisation: { from: organisation.name, to: heir.name } },
  });
}
