import { recordAudit } from "@/lib/audit/record-audit";
import { transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { cancelLiveJob } from "@/lib/queue/cancel-job";
import { takeRepository } from "./find-repository";

/** Stops its harvests and nothing else: its history stays, and its datasets wait for an administrator. */
export function deleteRepository(actor: Actor, { id }: { id: string }): Promise<void> {
  return transaction(async (tx) => {
    const { name, deletedAt } = await takeRepository(tx, actor, id);
    if (deletedAt) return;

    await cancelLiveJob(tx, actor, id);
    await tx.repository.update({ where: { id }, data: { deletedAt: new Date(), datasetsFate: null } });
    const summary = `Deleted the repository ${name}`;
    await recordAudit(tx, actor, { action: "repository.delete", subjectId: id, summary });
  });
}
