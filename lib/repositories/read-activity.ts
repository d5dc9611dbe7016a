import { db, sql } from "@/lib/db";
import type { Remedy } from "@/lib/model/errors";
import type { RepositoryView, RunSummary } from "@/lib/model/repository";

const RUNS_SHOWN = 10;

/** Each reader answers for a whole page of repositories with one query. */
type ByRepository<Value> = Promise<Map<string, Value>>;

export async function countDatasets(ids: string[]): ByRepository<number> {
  const rows = await sql.all<{ repositoryId: string; count: number }>(
    `SELECT "repositoryId", COUNT(*) AS "count" FROM "Dataset"
      WHERE "repositoryId" IN (?) AND "withdrawnAt" IS NULL GROUP BY "repositoryId"`,
    [ids],
  );
  return new Map(rows.map(({ repositoryId, count }) => [repositoryId, count]));
}

export async function readRecentRuns(ids: string[]): ByRepository<RunSummary[]> {
  // Finding each repository's cut-off first keeps the work the same however long its history is.
  const rows = await sql.all<Omit<RunSummary, "queuedAt"> & { repositoryId: string; queuedAt: number }>(
    `WITH cutoff AS MATERIALIZED (
       SELECT r."id", COALESCE(
                (SELECT j."queuedAt" FROM "Job" j WHERE j."repositoryId" = r."id" AND NOT j."dryRun"
                  ORDER BY j."queuedAt" DESC LIMIT 1 OFFSET ${RUNS_SHOWN - 1}), ?) AS "since"
         FROM "Repository" r WHERE r."id" IN (?))
     SELECT j."repositoryId", j."id", j."status", j."queuedAt", j."durationMs"
       FROM cutoff CROSS JOIN "Job" j
      WHERE j."repositoryId" = cutoff."id" AND j."queuedAt" >= cutoff."since" AND NOT j."dryRun"
      ORDER BY j."queuedAt" DESC, j."id" DESC`,
    [new Date(0), ids],
  );

  const runs = new Map(ids.map((id): [string, RunSummary[]] => [id, []]));
  for (const { repositoryId, queuedAt, ...run } of rows) {
    const list = runs.get(repositoryId);
    if (list && list.length < RUNS_SHOWN) list.push({ ...run, queuedAt: new Date(queuedAt).toISOString() });
  }
  return runs;
}

export async function readLiveJobs(): ByRepository<NonNullable<RepositoryView["liveJob"]>> {
  const jobs = await db.job.findMany({
    where: { status: { in: ["queued", "running"] } },
    select: { id: true, repositoryId: true, status: true },
    orderBy: [{ queuedAt: "asc" }, { id: "asc" }],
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
  const rows = await sql.all<{ repositoryId: string; jobId: string; message: string; remedy: Remedy | null }>(
    `SELECT "repositoryId", "id" AS "jobId", "error" AS "message", "remedy" FROM "Job"
      WHERE "id" IN (?) AND "error" IS NOT NULL`,
    [jobIds],
  );
  return new Map(rows.map(({ repositoryId, ...error }) => [repositoryId, error]));
}
