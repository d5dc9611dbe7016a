import { lockRepository } from "@/lib/catalog/dataset-state";
import { db, transaction } from "@/lib/db";
import { SCHEDULER } from "@/lib/model/account/actor";
import { createJob } from "./queue-harvest";

/** One tick of the scheduler, which any number of nodes may run at once. Returns how many jobs it queued. */
export async function queueDue(now: Date = new Date()): Promise<number> {
  const isDue = { state: "accepted", paused: false, deletedAt: null, eligibleAt: { lte: now } };
  const due = await db.repository.findMany({
    where: isDue,
    select: { id: true },
    orderBy: { eligibleAt: "asc" },
  });
  const live = await db.job.findMany({ where: { activeKey: { not: null } }, select: { repositoryId: true } });
  const busy = new Set(live.map((job) => job.repositoryId));

  let queued = 0;
  for (const { id } of due.filter((repository) => !busy.has(repository.id))) {
    await transaction(async (tx) => {
      // Another node may have queued it, or even finished it, since the list was read.
      await lockRepository(tx, id);
      const repository = await tx.repository.findFirst({ where: { id, ...isDue } });
      if (!repository || (await tx.job.count({ where: { activeKey: id } }))) return;
      await createJob(tx, repository, { mode: "regular", trigger: "schedule", startedBy: SCHEDULER.name });
      queued++;
    });
  }
  return queued;
}
