import { transaction } from "@/lib/db";
import { toJobView } from "@/lib/jobs/job-view";
import { queueInTransaction } from "@/lib/jobs/queue-harvest";
import type { Actor } from "@/lib/model/account/actor";
import type { IfMatch } from "@/lib/model/etag";
import type { JobView, QueueHarvest } from "@/lib/model/job/job";
import { takeRepository } from "../find-repository";

/** Queues a run of the repository as it was shown, since queuing accepts whatever it then points at. */
export function queueRepository(actor: Actor, request: QueueHarvest, ifMatch?: IfMatch): Promise<JobView> {
  return transaction(async (tx) => {
    await takeRepository(tx, actor, "job.queue", request.repositoryId, ifMatch);
    return toJobView(await queueInTransaction(tx, actor, request));
  });
}
