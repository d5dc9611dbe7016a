import { Counter, Gauge, Registry } from "prom-client";
import { DOWNLOAD, IMPORT } from "@/lib/datastore/pipeline/queue";
import { db } from "@/lib/db";
import { processedOf } from "@/lib/jobs/job-view";
import { Counts, JobStatus } from "@/lib/model/job/job";
import { health } from "./health";

const SUMMED = {
  added: true,
  updated: true,
  unchanged: true,
  withdrawn: true,
  held: true,
  confirmed: true,
  skipped: true,
  failed: true,
} as const;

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
    db.job.groupBy({ by: ["status"], where: { dryRun: false }, _count: true, _sum: SUMMED }),
    db.job.groupBy({ by: ["errorCode"], where: { status: { in: ["partial", "failed"] } }, _count: true }),
    db.job.findMany({
      where: { activeKey: { not: null } },
      omit: { settings: true, report: true, checkpoint: true },
      orderBy: { queuedAt: "asc" },
    }),
    health(),
    db.task.count({ where: { kind: { in: [DOWNLOAD.id, IMPORT.id] }, dueAt: { lte: new Date() } } }),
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
    ended.map((status) => [status, byStatus.find((row) => row.status === status)?._count ?? 0]),
  );
  const total = (name: keyof typeof SUMMED): number =>
    byStatus.reduce((sum, row) => sum + (row._sum[name] ?? 0), 0);
  // A counter never falls, so a hold stays counted as the run reported it.
  const asReported: Partial<Counts> = { held: total("confirmed"), withdrawn: -total("confirmed") };
  counter(
    "records_total",
    "Records read.",
    "outcome",
    outcomes.map((name) => [name, total(name) + (asReported[name] ?? 0)]),
  );
  counter(
    "source_errors_total",
    "Jobs that ended in an error.",
    "cause",
    errors.map((row) => [row.errorCode ?? "unknown", row._count]),
  );

  return { contentType: registry.contentType, text: await registry.metrics() };
}
