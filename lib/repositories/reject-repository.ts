import { recordAudit } from "@/lib/audit/record-audit";
import { transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { RejectRepository, RepositoryView } from "@/lib/model/repository";
import { notify } from "@/lib/notifications/notify";
import { cancelLiveJob } from "@/lib/queue/cancel-job";
import { takeLiveRepository } from "./find-repository";
import { getRepository } from "./get-repository";

/** It is no longer contacted. Datasets that it already brought stay as they are. */
export async function rejectRepository(
  actor: Actor,
  { id, reason }: RejectRepository,
): Promise<RepositoryView> {
  await transaction(async (tx) => {
    const { name, organisationId } = await takeLiveRepository(tx, actor, id);
    await cancelLiveJob(tx, actor, id);
    await tx.repository.update({ where: { id }, data: { state: "rejected", rejectionReason: reason } });

    const summary = `Rejected the repository ${name}`;
    await recordAudit(tx, actor, {
      action: "repository.reject",
      subjectId: id,
      summary,
      details: { reason },
    });
    await notify(tx, {
      kind: "repository-verdict",
      organisationId,
      title: `${name} was rejected`,
      body: reason,
      link: `/repositories/${id}`,
      data: { repositoryId: id },
    });
  });
  return getRepository(actor, { id });
}
