import { recordAudit } from "@/lib/audit/record-audit";
import { FORGET_WATERMARK } from "@/lib/jobs/schedule";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { refuseCopy } from "../copies";
import { takeRepository } from "../find-repository";
import { getRepository } from "../read/list-repositories";
import { announceSubmission } from "./announce";
import { changeWithDatasets } from "./with-datasets";

/**
 * Brings back a deleted repository, with the same dataset ids and approvals. An administrator may have
 * deleted it, so a publisher's restoring sends it back to review and never republishes anything.
 */
export async function restoreRepository(
  actor: Actor,
  { id }: { id: string },
  ifMatch?: IfMatch,
): Promise<RepositoryView> {
  await changeWithDatasets({
    async take(tx) {
      const row = await takeRepository(tx, actor, "repository.edit", id, ifMatch);
      if (!row.deletedAt)
        throw new AppError("conflict", message("repositories.isNotDeleted", { name: row.name }));
      if (
        !can(actor, "repository.settle") &&
        (await tx.dataset.findFirst({ where: { repositoryId: id, withdrawnBy: "repository" } }))
      ) {
        throw new AppError("forbidden", message("repositories.refused.restore", { name: row.name }));
      }
      await refuseCopy(tx, row);
      return row;
    },
    withdraws: false,
    async record(tx, row) {
      const state = !can(actor, "repository.accept") && row.state === "accepted" ? "pending" : row.state;
      await tx.repository.update({
        where: { id },
        data: { ...FORGET_WATERMARK, deletedAt: null, datasetsFate: null, state },
      });

      const summary = message("repositories.audit.restored", { name: row.name });
      await recordAudit(tx, actor, { action: "repository.restore", subjectId: id, summary });
      if (state === "pending") await announceSubmission(tx, actor, row);
    },
  });
  return getRepository(actor, { id });
}
