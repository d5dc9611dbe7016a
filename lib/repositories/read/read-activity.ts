import { IS_LIVE } from "@/lib/catalog/dataset-status";
import { db, query } from "@/lib/db";
import { sayStored } from "@/lib/messages/stored";
import type { Remedy } from "@/lib/model/errors";
import type { RepositoryView, RunSummary } from "@/lib/model/repository/repository";

const RUNS_SHOWN = 10;

/** Each reader answers for a whole page of repositories with one query. */
type ByRepository<Value> = Promise<Map<string, Value>>;

export async function countDatasets(ids: string[]): ByRepository<number> {
  const rows = await db.dataset.groupBy({
    by: ["repositoryId"],
    where: { repositoryId: { in: ids }, ...IS_LIVE },
    _count: true,
  });
  return new Map(rows.map(({ repositoryId, _count }) => [repositoryId, _count]));
}

export async function readRecentRuns(ids: string[]): ByRepository<RunSummary[]> {
  // Finding each repository's cut-off first keeps the work the same however long its history is.
  const cutoffs = query
    .selectFrom("Repository")
    .select((eb) => {
      const oldestShown = eb
        .selectFrom("Job")
        .select("queuedAt")
        .whereRef("repositoryId", "=", "Repository.id")
        .where("dryRun", "=", false)
        .orderBy("queuedAt", "desc")
        .limit(1)
        .offset(RUNS_SHOWN - 1);
      return ["id", eb.fn.coalesce(oldestShown, eb.val(new Date(0))).as("since")];
    })
    .where("id", "in", ids);
  const rows = await query
    .with(
      (cte) => cte("cutoff").materialized(),
      () => cutoffs,
    )
    .selectFrom("cutoff")
    .crossJoin("Job")
    .select(["repositoryId", "Job.id", "status", "queuedAt", "durationMs", "reimport", "undoneAt"])
    .whereRef("repositoryId", "=", "cutoff.id")
    .whereRef("queuedAt", ">=", "since")
    .where("dryRun", "=", false)
    .orderBy("queuedAt", "desc")
    .orderBy("Job.id", "desc")
    .$narrowType<Pick<RunSummary, "status">>()
    .execute();

  const runs = new Map(ids.map((id): [string, RunSummary[]] => [id, []]));
  for (const { repositoryId, queuedAt, undoneAt, ...run } of rows) {
    const list = runs.get(repositoryId);
    if (!list || list.length === RUNS_SHOWN) continue;
    list.push({ ...run, queuedAt: queuedAt.toISOString(), undone: undoneAt !== null });
  }
  return runs;
}

export async function readLiveJobs(): ByRepository<NonNullable<RepositoryView["liveJob"]>> {
  const jobs = await db.job.findMany({
    where: { status: { in: ["queued", "running"] } },
    select: { id: true, repositoryId: true, status: true },
    // What a person has queued goes before what the schedule has.
    orderBy: [{ trigger: "asc" }, { queuedAt: "asc" }, { id: "asc" }],
  });
  let queued = 0;
  return new Map(
    jobs.map(({ id, repositoryId, status }) => [
      repositoryId,
      status === "queued" ? { id, status, jobsAhead: queued++ } : { id, status: "running", jobsAhead: 0 },
    ]),
  );
}

export async function readErrors(jobIds: string[]): ByRepository<NonNullable<RepositoryView["lastError"]>> {
  const jobs = await db.job.findMany({
    where: { id: { in: jobIds } },
    select: { id: true, repositoryId: true, error: true, remedy: true },
  });
  return new Map(
    jobs.flatMap(({ id, repositoryId, error, remedy }) =>
      error === null
        ? []
        : [[repositoryId, { jobId: id, message: sayStored(error), remedy: remedy as Remedy | null }]],
    ),
  );
}
