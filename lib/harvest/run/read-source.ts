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
import { readListing } from "../listing/read-listing";
import { fromStoredOriginals, originalReader } from "../stored-originals";
import { StoredJson } from "./checkpoint";
import type { Run } from "./run";
import { absentKeys } from "./settle-withdrawals";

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

  return yield* readListing(
    job.reimport ? fromStoredOriginals(harvester, repository.id) : harvester,
    context,
    {
      seen: run.seen,
      position: progress.checkpoint.position,
      failed: progress.checkpoint.plan.failed,
      timings: progress.report.timings,
      lacksAny: async () => (await absentKeys(run)).length > 0,
      onRestart: (reason) => progress.log(message("harvest.log.restarting", { reason })),
    },
  );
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
