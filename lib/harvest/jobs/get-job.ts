import { db, sql, type Rows } from "@/lib/db";
import { ownedBy, type Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { JobReport, JobSettings, type ErrorGroup, type JobDetail } from "@/lib/model/job";
import { toJobView } from "@/lib/queue/job-view";
import { whyNoUndo } from "./undo-rules";

const MAX_GROUPS = 20;
const EXAMPLES = 5;

export async function findJob(actor: Actor, id: string): Promise<Rows.Job & { repository: Rows.Repository }> {
  const job = await db.job.findFirst({
    where: { id, repository: ownedBy(actor) },
    include: { repository: true },
  });
  if (!job) throw new AppError("not_found", "That job does not exist.");
  return job;
}

export async function getJob(actor: Actor, { id }: { id: string }): Promise<JobDetail> {
  const job = await findJob(actor, id);
  const isAdmin = actor.role === "admin";
  const report = JobReport.parse(JSON.parse(job.report));
  return {
    ...toJobView(job),
    ...report,
    skipReasons: report.skipReasons.toSorted((a, b) => b.count - a.count),
    settings: JobSettings.parse(JSON.parse(job.settings)),
    errorGroups: job.failed > 0 ? await errorGroups(id, isAdmin) : [],
    trace: isAdmin ? job.trace : null,
    jobsAhead:
      job.status === "queued"
        ? await db.job.count({ where: { status: "queued", queuedAt: { lt: job.queuedAt } } })
        : null,
    canUndo: isAdmin && !(await whyNoUndo(db, job)),
    pruned: job.prunedAt !== null,
  };
}

/** Failed records by cause, commonest first. */
async function errorGroups(jobId: string, withTraces: boolean): Promise<ErrorGroup[]> {
  const groups = await sql.all<Pick<ErrorGroup, "message" | "field" | "count">>(
    `SELECT "message", "field", count(*) AS "count" FROM "JobRecord" WHERE "jobId" = ? AND "outcome" = 'failed'
     GROUP BY "message", "field" ORDER BY count(*) DESC, "message" LIMIT ?`,
    [jobId, MAX_GROUPS],
  );
  return Promise.all(
    groups.map(async (group) => {
      const examples = await db.jobRecord.findMany({
        where: { jobId, outcome: "failed", message: group.message, field: group.field },
        select: { remoteId: true, trace: true },
        orderBy: { id: "asc" },
        take: EXAMPLES,
      });
      const trace = withTraces ? (examples[0]?.trace ?? null) : null;
      return { ...group, examples: examples.flatMap((record) => record.remoteId ?? []), trace };
    }),
  );
}
