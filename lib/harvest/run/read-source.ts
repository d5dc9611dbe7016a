import { z } from "zod";
import { parseJsonColumn } from "@/lib/db/json-column";
import type { GatherContext, Harvester } from "@/lib/harvesters/harvester";
import { findHarvester } from "@/lib/harvesters/registry";
import { createHttpClient } from "@/lib/http/client";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { JobSettings } from "@/lib/model/job/job";
import { openCredentials } from "@/lib/repositories/stored-credentials";
import { sharedHostGate } from "@/lib/tasks/shared-host-gate";
import { type ListingOptions, readListing } from "../listing/read-listing";
import { fromStoredOriginals, originalReader } from "../stored-originals";
import { absentDatasets } from "./absent-datasets";
import { StoredJson } from "./checkpoint";
import { findUndated } from "./find-undated";
import type { Run } from "./run";

/** Opens the listing that a run reads: the source's own, or for a re-import the stored originals. */
export async function* readSource(run: Run, signal: AbortSignal): ReturnType<typeof readListing> {
  const { job, repository, progress } = run;
  const settings = parseJsonColumn(JobSettings, job.settings);
  if (settings.url !== repository.url || job.protocol !== repository.protocol) {
    throw new AppError("conflict", message("harvest.run.addressChanged"));
  }

  const harvester = await findHarvester(job.protocol);
  const context = gatherContext(run, harvester, settings, signal);
  run.compare.reader = originalReader(harvester, context);

  const { seen, ledger } = run;
  const { position, plan } = progress.checkpoint;
  const options: ListingOptions = {
    seen,
    ledger,
    timings: progress.report.timings,
    log: (words) => progress.log(words),
    lacking: async (gaps) => (await absentDatasets(run, gaps)).gone.map(({ remoteId }) => remoteId),
  };
  if (job.reimport)
    return yield* readListing(fromStoredOriginals(harvester, repository.id), context, {
      ...options,
      position,
    });

  let hasUnsettled = false;
  const end = yield* readListing(harvester, context, {
    ...options,
    position,
    failed: plan.failed,
    onUnsettled: () => (hasUnsettled = true),
  });
  if (end.coverage !== "changes") return end;
  return yield* findUndated({ run, harvester, context, options }, end, hasUnsettled);
}

function gatherContext(
  run: Run,
  harvester: Harvester,
  settings: JobSettings,
  signal: AbortSignal,
): GatherContext<unknown> {
  const { repository, progress, lease } = run;
  const options = harvester.options.safeParse(settings.options);
  if (!options.success)
    throw new AppError(
      "invalid",
      message("harvest.run.badOptions", { faults: z.prettifyError(options.error) }),
    );

  const credentials = openCredentials(repository.credentials);
  const http = createHttpClient({
    signal,
    authentication:
      credentials.length > 0 ? { origin: new URL(settings.url).origin, credentials } : undefined,
    delayMs: settings.delayMs,
    userAgent: repository.userAgent ?? undefined,
    gate: sharedHostGate(),
    onWait(until, reason) {
      progress.log(message("harvest.log.waiting", { reason, time: until.toISOString() }));
      // Only the countdown on the job's page depends on it.
      lease.note({ waitingUntil: until }).catch(() => {});
    },
  });

  const { since, validators, failed } = progress.checkpoint.plan;
  const memory = repository.memory ? parseJsonColumn(StoredJson, repository.memory) : undefined;
  return {
    url: settings.url,
    options: options.data,
    http,
    signal,
    since: since ? new Date(since) : undefined,
    validators,
    failed: failed && new Set(failed.map(({ remoteId }) => remoteId)),
    memory,
  };
}
