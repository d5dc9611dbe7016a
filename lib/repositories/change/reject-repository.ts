import { recordAudit } from "@/lib/audit/record-audit";
import { transaction } from "@/lib/db";
import { cancelLiveJob } from "@/lib/jobs/cancel-job";
import { message, verbatim } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import type { IfMatch } from "@/lib/model/etag";
import type { RejectRepository, RepositoryView } from "@/lib/model/repository/repository";
import { notify } from "@/lib/notifications/notify";
import { takeLiveRepository } from "../find-repository";
import { getRepository } from "../read/list-repositories";

/** It is no longer contacted. Datasets that it already brought stay as they are. */
export async function rejectRepository(
  actor: Actor,
  { id, reason }: RejectRepository,
  ifMatch?: IfMatch,
): Promise<RepositoryView> {
  await transaction(async (tx) => {
    const { name, organisationId, state, rejectionReason } = await takeLiveRepository(
      tx,
      actor,
      "repository.accept",
      id,
      ifMatch,
    );
    if (state === "rejected" && rejectionReason === reason) return;

    await cancelLiveJob(tx, actor, id);
    await tx.repository.update({ where: { id }, data: { state: "rejected", rejectionReason: reason } });

    const summary = message("repositories.audit.rejected", { name });
    await recordAudit(tx, actor, {
      action: "repository.reject",
      subjectId: id,
      summary,
      details: { reason },
    });
    await notify(tx, {
      kind: "repository-verdict",
      organisationId,
      title: message("repositories.notice.rejected", { name }),
      body: verbatim(reason),
      link: `/repositories/${id}`,
      data: { repositoryId: id },
    });
  });
  return getRepository(actor, { id });
}
