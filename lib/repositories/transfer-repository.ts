import { recordAudit } from "@/lib/audit/record-audit";
import { transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { invalidField } from "@/lib/model/errors";
import type { RepositoryView, TransferRepository } from "@/lib/model/repository";
import { takeRepository } from "./find-repository";
import { getRepository } from "./get-repository";

/** Its datasets, history and credentials go with it. */
export async function transferRepository(
  actor: Actor,
  { id, organisationId }: TransferRepository,
): Promise<RepositoryView> {
  await transaction(async (tx) => {
    const { name, organisationId: from } = await takeRepository(tx, actor, id);
    const organisation = await tx.organisation.findUnique({ where: { id: organisationId } });
    if (!organisation) throw invalidField("organisationId", "That organisation does not exist.");
    if (from === organisationId) return;

    await tx.repository.update({ where: { id }, data: { organisationId } });
    await recordAudit(tx, actor, {
      action: "repository.transfer",
      subjectId: id,
      summary: `Transferred ${name} to ${organisation.name}`,
      details: { from, to: organisationId },
    });
  });
  return getRepository(actor, { id });
}
