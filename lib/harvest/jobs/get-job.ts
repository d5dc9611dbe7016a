import { readHolds } from "@/lib/catalog/held-records";
import { db, query, type Rows } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { toJobView } from "@/lib/jobs/job-view";
import { message } from "@/lib/messages/message";
import { sayStored } from "@/lib/messages/stored";
import { type Actor, scope } from "@/lib/model/account/actor";
import { type Action, can } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";
import { JobSettings, type ErrorGroup, type JobDetail } from "@/lib/model/job/job";
import { RECORDS_PER_FAULT, sayReport, StoredReport } from "../report";
import { whyNoUndo } from "./undo-rules";

const MAX_GROUPS = 20;

export async function findJob(
  actor: Actor,
  action: Action,
  id: string,
): Promise<Rows.Job & { repository: Rows.Repository }> {
  const job = await db.job.findFirst({
    where: { id, repository: scope(actor, action) },
    include: { repository: true },
  });
  if (!job) throw new AppError("not_found", message("history.noSuchJob"));
  return job;
}

export async function getJob(actor: Actor, { id }: { id: string }): Promise<JobDetail> {
  const job = await findJob(actor, "repository.read", id);
  const withTraces = can(actor, "site.diagnose");
  const report = sayReport(parseJsonColumn(StoredReport, job.report));
  return {
    ...toJobView(job),
    ...report,
    skipReasons: report.skipReasons.toSorted((a, b) => b.count - a.count),
    settings: parseJsonColumn(JobSettings, job.settings),
    errorGroups: job.failed > 0 ? await errorGroups(id, withTraces) : [],
    trace: withTraces ? job.trace : null,
    jobsAhead:
      job.status === "queued"
        ? await db.job.count({
            where: {
              status: "queued",
              OR: [
                { trigger: { lt: job.trigger } },
                { trigger: job.trigger, queuedAt: { lt: job.queuedAt } },
              ],
            },
          })
        : null,
    holds: await readHolds(job),
    canUndo: can(actor, "job.undo", job.repository.organisationId) && !(await whyNoUndo(db, query, job)),
    pruned: job.prunedAt !== null,
  };
}

/** Failed records by cause, commonest first. */
async function errorGroups(jobId: string, withTraces: boolean): Promise<ErrorGroup[]> {
  const groups = await query
    .selectFrom("JobRecord")
    .select(({ fn }) => ["message", "field", fn.countAll<number>().as("count")])
    .where("jobId", "=", jobId)
    .where("outcome", "=", "failed")
    .groupBy(["message", "field"])
    .orderBy("count", "desc")
    .orderBy("message")
    .limit(MAX_GROUPS)
    .$narrowType<{ message: string }>()
    .execute();
  return Promise.all(
    groups.map(async (group) => {
      const examples = await db.jobRecord.findMany({
        where: { jobId, outcome: "failed", message: group.message, field: group.field },
        select: { remoteId: true, title: true, place: true, excerpt: true, trace: true },
        orderBy: { id: "asc" },
        take: RECORDS_PER_FAULT,
      });
      const trace = withTraces ? (examples[0]?.trace ?? null) : null;
      const records = examples.map(({ trace: _trace, ...record }) => ({
        ...record,
        place: sayStored(record.place),
      }));
      return {
        ...group,
        message: sayStored(group.message),
        examples: records.flatMap((record) => record.remoteId ?? []),
        records,
        trace,
      };
    }),
  );
}
