import { recordAudit } from "@/lib/audit/record-audit";
import { reinstateRepositoryDatasets } from "@/lib/catalog/withdraw-repository";
import { db, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { RepositoryView } from "@/lib/model/repository";
import { FORGET_WATERMARK } from "@/lib/queue/schedule";
import { announceSubmission } from "./announce";
import { takeRepository } from "./find-repository";
import { getRepository } from "./get-repository";

/**
 * Brings back a deleted repository, with the same dataset ids and approvals. An administrator may have
 * deleted it, so a publisher's restoring sends it back to review and never republishes anything.
 */
export async function restoreRepository(actor: Actor, { id }: { id: string }): Promise<RepositoryView> {
  const isAdmin = actor.role === "admin";
  const { name, deletedAt } = await getRepository(actor, { id });
  if (!deletedAt) throw new AppError("conflict", `${name} is not deleted.`);

  // Datasets first: if that is interrupted, the repository is still deleted and can be restored again.
  if (isAdmin) await reinstateRepositoryDatasets(id);
  else if (await db.dataset.findFirst({ where: { repositoryId: id, withdrawnBy: "repository" } })) {
    throw new AppError(
      "forbidden",
      `An administrator withdrew the datasets of ${name}, so only one can restore it.`,
    );
  }

  await transaction(async (tx) => {
    const row = await takeRepository(tx, actor, id);
    if (!row.deletedAt) return;
    const state = !isAdmin && row.state === "accepted" ? "pending" : row.state;
    await tx.repository.update({
      where: { id },
      data: { ...FORGET_WATERMARK, deletedAt: null, datasetsFate: null, state },
    });

    const summary = `Restored the repository ${name}`;
    await recordAudit(tx, actor, { action: "repository.restore", subjectId: id, summary });
    if (state === "pending") await announceSubmission(tx, actor, row);
  });
  return getRepository(actor, { id });
}
