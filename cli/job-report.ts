import { describeCounts } from "@/lib/model/count-words";
import type { JobDetail, JobView } from "@/lib/model/job";

export function describeRecords({ counts }: JobView): string {
  return describeCounts(counts) || "no records";
}

export function describeKind({ dryRun, reimport, mode }: JobView): string {
  return `${dryRun ? "dry-run " : ""}${reimport ? "re-import" : `${mode} harvest`}`;
}

export function describeJob(job: JobView): string {
  const took = job.durationMs === null ? "" : ` in ${(job.durationMs / 1000).toFixed(1)} s`;
  return `${job.repositoryName}: ${describeKind(job)} ${job.status}${took}, with ${describeRecords(job)} (job ${job.id}).`;
}

export function reportJob(job: JobDetail): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
  const failures = job.errorGroups.map(({ count, field, message, examples }) => {
    return `${count} × ${field ? `${field}: ` : ""}${message}${examples.length ? ` For example: ${examples.join(", ")}` : ""}`;
  });
  return [
    describeJob(job),
    ...(job.error ? [job.error] : []),
    ...section("Failed", failures),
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
