import { Readable } from "node:stream";
import Papa from "papaparse";
import { db, type Prisma, type Rows } from "@/lib/db";
import { jobsWhere } from "@/lib/harvest/jobs/list-jobs";
import { sayStored } from "@/lib/messages/stored";
import type { Actor } from "@/lib/model/account/actor";
import { describeRun } from "@/lib/model/job/count-words";
import { Counts, type JobFilter } from "@/lib/model/job/job";
import { FORMULA } from "@/lib/model/text/spreadsheet";

const ROWS_AT_A_TIME = 1000;

const COLUMNS = [
  ...([
    "id",
    "repositoryId",
    "repositoryName",
    "protocol",
    "mode",
    "dryRun",
    "reimport",
    "trigger",
    "startedBy",
    "status",
  ] as const),
  ...(["queuedAt", "startedAt", "endedAt", "durationMs"] as const),
  ...Counts.keyof().options,
  "error",
  "undoneAt",
  "withoutEffect",
] as const;

/** Streams the matching runs as CSV, newest first. */
export async function exportHistory(actor: Actor, filter: JobFilter): Promise<Response> {
  const body = Readable.toWeb(Readable.from(lines(jobsWhere(actor, filter)), { objectMode: false }));
  return new Response(body as ReadableStream, {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": 'attachment; filename="history.csv"',
    },
  });
}

/** A dry run's changes, and an undone run's, stand apart in words, so that each column adds up to History's figure. */
function asExported<Job extends Counts & Pick<Rows.Job, "dryRun" | "undoneAt">>(
  job: Job,
): Job & { withoutEffect: string } {
  if (!job.dryRun && !job.undoneAt) return { ...job, withoutEffect: "" };
  const { added, updated, withdrawn, held } = job;
  const withoutEffect = describeRun({ ...job, counts: { added, updated, withdrawn, held } });
  return { ...job, added: 0, updated: 0, withdrawn: 0, held: 0, withoutEffect };
}

async function* lines(where: Prisma.JobWhereInput): AsyncGenerator<string> {
  // The mark tells Excel that the file is UTF-8.
  yield `\ufeff${COLUMNS.join()}\r\n`;
  for (let after: Prisma.JobWhereInput = {}; ;) {
    const jobs = await db.job.findMany({
      where: { AND: [where, after] },
      omit: { settings: true, report: true, checkpoint: true, trace: true },
      orderBy: [{ queuedAt: "desc" }, { id: "desc" }],
      take: ROWS_AT_A_TIME,
    });
    const last = jobs.at(-1);
    if (!last) return;
    const rows = jobs
      .map((job) => asExported({ ...job, error: sayStored(job.error) }))
      .map((job) => COLUMNS.map((column) => job[column]));
    yield `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
    after = { queuedAt: { lte: last.queuedAt }, NOT: { queuedAt: last.queuedAt, id: { gte: last.id } } };
  }
}
