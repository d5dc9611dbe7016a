import { describeCounts, describeRun } from "@/lib/model/job/count-words";
import type { FaultCount, JobDetail, JobView } from "@/lib/model/job/job";

export function describeRecords(job: JobView): string {
  return describeRun(job) || "no records";
}

export function describeKind({ dryRun, reimport, mode }: JobView): string {
  return `${dryRun ? "dry-run " : ""}${reimport ? "re-import" : `${mode} harvest`}`;
}

export function describeJob(job: JobView): string {
  const took = job.durationMs === null ? "" : ` in ${(job.durationMs / 1000).toFixed(1)} s`;
  return `${job.repositoryName}: ${describeKind(job)} ${job.status}${took}, with ${describeCounts(job.counts) || "no records"}${job.undoneAt ? ", since undone" : ""} (job ${job.id}).`;
}

/** A fault's line, and below it where to find its first records. */
export function describeFault({ count, reason, records }: FaultCount, outcome = "×"): string[] {
  return [
    `${count} ${outcome} ${reason}`,
    ...records.flatMap(({ title, remoteId, place, excerpt }) => [
      `  ${[title && `“${title}”`, remoteId, place].filter(Boolean).join(" · ")}`,
      ...(excerpt ? [`    ${excerpt}`] : []),
    ]),
  ];
}

export function reportJob(job: JobDetail): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
  const failures = job.errorGroups.map(({ count, field, message, records }) => ({
    count,
    reason: `${field ? `${field}: ` : ""}${message}`,
    records,
  }));
  return [
    describeJob(job),
    ...(job.error ? [job.error] : []),
    ...(job.doubt ? [job.doubt] : []),
    ...section(
      "Failed",
      failures.flatMap((fault) => describeFault(fault)),
    ),
    ...section(
      "Imported with a part missing",
      job.warnings.flatMap((fault) => describeFault(fault)),
    ),
    ...section("Held withdrawals", [
      ...(job.holds.waiting > 0 ? [`${job.holds.waiting} waiting`] : []),
      ...job.holds.decided.map(({ count, verdict, by }) => `${count} ${verdict} by ${by}`),
    ]),
    ...section(
      "Skipped",
      job.skipReasons.map(({ count, reason }) => `${count} × ${reason}`),
    ),
    ...section(
      "Log",
      job.log.map(({ at, message }) => `${at}  ${message}`),
    ),
  ].join("\n");
}
