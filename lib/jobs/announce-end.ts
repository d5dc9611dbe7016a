import type { Rows, Transaction } from "@/lib/db";
import { message, sentences } from "@/lib/messages/message";
import { fromStored } from "@/lib/messages/stored";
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

  const { name } = repository;
  if (job.status === "succeeded") {
    const outcomes = Object.entries(counts).flatMap(([outcome, count]) =>
      count ? message("harvest.ended.count", { count, outcome }) : [],
    );
    const body =
      outcomes.length > 0
        ? message("harvest.ended.counts", { outcomes })
        : message("harvest.ended.nothingChanged");
    await notify(tx, {
      ...about,
      kind: "job-finished",
      title: message("harvest.ended.succeeded", { name }),
      body,
    });
  } else {
    const error = fromStored(job.error ?? "");
    await notify(tx, {
      ...about,
      kind: "job-failed",
      title: message(job.status === "failed" ? "harvest.ended.failed" : "harvest.ended.partial", { name }),
      body: failures > 1 ? sentences(error, message("harvest.ended.backOff", { failures })) : error,
    });
  }

  if (job.held > 0) {
    await notify(tx, {
      ...about,
      kind: "withdrawals-held",
      title: message("harvest.ended.held", { name, count: job.held }),
      body: message("harvest.ended.whyHeld"),
    });
  }
}
