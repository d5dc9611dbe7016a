import { db, type Prisma } from "@/lib/db";
import { FOR_JOB_VIEW, toJobView } from "@/lib/jobs/job-view";
import { type Actor, scope } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { JobFilter, JobView, ListJobs } from "@/lib/model/job/job";
import type { List } from "@/lib/model/paging";

export function jobsWhere(actor: Actor, filter: JobFilter): Prisma.JobWhereInput {
  return {
    ...(!can(actor, "repository.read") && { repository: scope(actor, "repository.read") }),
    repositoryId: filter.repositoryId,
    protocol: filter.protocol,
    status: filter.status ?? (filter.live ? { in: ["queued", "running"] } : undefined),
    ...(filter.with && { [filter.with]: { gt: 0 }, dryRun: false, undoneAt: null }),
    queuedAt: {
      gte: filter.from && new Date(filter.from),
      lte: filter.to && new Date(`${filter.to}T23:59:59.999Z`),
    },
  };
}

/** The history, newest first, deleted repositories included. */
export async function listJobs(actor: Actor, { limit, offset, ...filter }: ListJobs): Promise<List<JobView>> {
  const where = jobsWhere(actor, filter);
  const [jobs, total] = await Promise.all([
    db.job.findMany({
      where,
      orderBy: [{ queuedAt: "desc" }, { id: "desc" }],
      take: limit,
      skip: offset,
      ...FOR_JOB_VIEW,
    }),
    db.job.count({ where }),
  ]);
  return { items: jobs.map(toJobView), total };
}
