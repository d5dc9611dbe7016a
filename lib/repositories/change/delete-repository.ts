import { recordAudit } from "@/lib/audit/record-audit";
import { transaction } from "@/lib/db";
import { cancelLiveJob } from "@/lib/jobs/cancel-job";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import type { IfMatch } from "@/lib/model/etag";
import { takeRepository } from "../find-repository";

/** Stops its harvests and nothing else: its history stays, and its datasets wait for an administrator. */
export function deleteRepository(actor: Actor, { id }: { id: string }, ifMatch?: IfMatch): Promise<void> {
  return transaction(async (tx) => {
    const { name, deletedAt } = await takeRepository(tx, actor, "repository.edit", id, ifMatch);
    if (deletedAt) return;

    await cancelLiveJob(tx, actor, id);
    await tx.repository.update({ where: { id }, data: { deletedAt: new Date(), datasetsFate: null } });
    const summary = message("repositories.audit.deleted", { name });
    await recordAudit(tx, actor, { action: "repository.delete", subjectId: id, summary });
  });
}
