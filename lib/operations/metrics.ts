import { Counter, Gauge, Registry } from "prom-client";
import { db, sql } from "@/lib/db";
import { Counts, JobStatus } from "@/lib/model/job";
import { processedOf } from "@/lib/queue/job-view";
import { health } from "./health";

/** Read from the database at each scrape, so any portal node answers for the whole install. */
export async function metrics(): Promise<{ contentType: string; text: string }> {
  const registry = new Registry();
  const gauge = (name: string, help: string, value: number): void =>
    new Gauge({ name: `harvest_${name}`, help, registers: [registry] }).set(value);
  const counter = (name: string, help: string, label: string, values: [string, number][]): void => {
    const metric = new Counter({ name: `harvest_${name}`, help, labelNames: [label], registers: [registry] });
    for (const [key, value] of values) metric.inc({ [label]: key }, value);
  };

  const outcomes = Counts.keyof().options;
  const [byStatus, errors, live, { worker }, tables] = await Promise.all([
    sql.all<Counts & { status: string; jobs: number }>(
      `SELECT "status", count(*) AS "jobs", ${outcomes.map((name) => `sum("${name}") AS "${name}"`).join()}
       FROM "Job" WHERE NOT "dryRun" GROUP BY "status"`,
    ),
    sql.all<{ errorCode: string; jobs: number }>(
      `SELECT "errorCode", count(*) AS "jobs" FROM "Job" WHERE "status" IN ('partial', 'failed') GROUP BY "errorCode"`,
    ),
    db.job.findMany({
      where: { activeKey: { not: null } },
      omit: { settings: true, report: true, checkpoint: true },
      orderBy: { queuedAt: "asc" },
    }),
    health(),
    db.dataTable.count({ where: { step: { not: null } } }),
  ]);

  const age = (time: Date | null | undefined): number => (time ? (Date.now() - time.getTime()) / 1000 : 0);
  const queued = live.filter((job) => job.status === "queued");
  const running = live.filter((job) => job.status === "running");
  const rates = running.map((job) => processedOf(job) / Math.max(1, age(job.startedAt)));

  gauge("queue_depth", "Jobs that wait for a worker.", queued.length);
  gauge("queue_oldest_seconds", "How long the oldest queued job has waited.", age(queued[0]?.queuedAt));
  gauge("jobs_running", "Jobs under way.", running.length);
  gauge(
    "records_per_second",
    "Records a second, summed over running jobs.",
    rates.reduce((sum, rate) => sum + rate, 0),
  );
  gauge("workers", "Workers that have reported lately.", worker.count);
  gauge("table_queue_depth", "Table imports that wait or run.", tables);

  const ended = JobStatus.exclude(["queued", "running"]).options;
  counter(
    "jobs_total",
    "Ended jobs.",
    "status",
    ended.map((status) => [status, byStatus.find((row) => row.status === status)?.jobs ?? 0]),
  );
  counter(
    "records_total",
    "Records read.",
    "outcome",
    outcomes.map((name) => [name, byStatus.reduce((sum, row) => sum + row[name], 0)]),
  );
  counter(
    "source_errors_total",
    "Jobs that ended in an error.",
    "cause",
    errors.map((row) => [row.errorCode, row.jobs]),
  );

  return { contentType: registry.contentType, text: await registry.metrics() };
}
