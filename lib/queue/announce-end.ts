import type { Rows, Transaction } from "@/lib/db";
import { describeCounts, plural } from "@/lib/model/count-words";
import { BACK_OFF_AFTER } from "@/lib/model/frequency";
import { notify } from "@/lib/notifications/notify";
import { countsOf } from "./job-view";

/** Tells a repository's people how its harvest ended. */
export async function announceEnd(
  tx: Transaction,
  job: Rows.Job,
  repository: Rows.Repository,
  failures: number,
): Promise<void> {
  const counts = countsOf(job);
  const about = {
    organisationId: repository.organisationId,
    link: `/jobs/${job.id}`,
    data: { jobId: job.id, repositoryId: repository.id, status: job.status, counts },
  };

  if (job.status === "succeeded") {
    const body = `${describeCounts(counts) || "Nothing had changed"}.`;
    await notify(tx, { ...about, kind: "job-finished", title: `${repository.name} was harvested`, body });
  } else {
    const backOff =
      failures >= BACK_OFF_AFTER
        ? ` That is ${failures} failures in a row, so the gap between tries now grows, up to a week.`
        : "";
    const title = `The harvest of ${repository.name} ${job.status === "failed" ? "failed" : "finished with errors"}`;
    await notify(tx, { ...about, kind: "job-failed", title, body: `${job.error}${backOff}` });
  }

  if (job.held > 0) {
    await notify(tx, {
      ...about,
      kind: "withdrawals-held",
      title: `${repository.name}: ${plural(job.held, "withdrawal is", "withdrawals are")} held`,
      body: "The source no longer lists these datasets. They stay as they are until an administrator confirms or dismisses their withdrawal.",
    });
  }
}
