import { z } from "zod";
import type { GatherContext, Harvester, Json } from "@/lib/harvesters/harvester";
import { findHarvester } from "@/lib/harvesters/registry";
import { createHttpClient } from "@/lib/http/client";
import { AppError } from "@/lib/model/errors";
import { JobSettings } from "@/lib/model/job";
import { sharedHostGate } from "@/lib/queue/host-gate";
import { openCredentials } from "@/lib/repositories/stored-credentials";
import { importEntry } from "../listing/import-entry";
import { readListing } from "../listing/read-listing";
import { entryOf, fromStoredOriginals } from "../stored-originals";
import type { Run } from "./run";
import { absentKeys } from "./settle-withdrawals";

/** Opens the listing that a run reads: the source's own, or for a re-import the stored originals. */
export async function* readSource(run: Run, signal: AbortSignal): ReturnType<typeof readListing> {
  const { job, repository, progress } = run;
  const settings = JobSettings.parse(JSON.parse(job.settings));
  if (settings.url !== repository.url || job.protocol !== repository.protocol) {
    throw new AppError(
      "conflict",
      "The repository's address changed after this job was queued, so queue it again.",
    );
  }

  const harvester = await findHarvester(job.protocol);
  const context = gatherContext(run, harvester, settings, signal);
  run.compare.remap = (original, remoteId) => {
    const item = importEntry(harvester, context, entryOf(harvester, remoteId, original));
    return item.kind === "dataset" ? item.document : undefined;
  };

  return yield* readListing(
    job.reimport ? fromStoredOriginals(harvester, repository.id) : harvester,
    context,
    {
      ledger: run.ledger,
      position: progress.checkpoint.position,
      timings: progress.report.timings,
      lacksAny: async () => (await absentKeys(run)).length > 0,
      onRestart: (reason) => progress.log(`${reason} Starting the listing again.`),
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
    throw new AppError("invalid", `The options need correcting: ${z.prettifyError(options.error)}`);

  const credentials = openCredentials(repository.credentials);
  const http = createHttpClient({
    signal,
    authentication:
      credentials.length > 0 ? { origin: new URL(settings.url).origin, credentials } : undefined,
    delayMs: settings.delayMs,
    userAgent: repository.userAgent ?? undefined,
    gate: sharedHostGate(),
    onWait(until, reason) {
      progress.log(`${reason} Trying again at ${until.toISOString()}.`);
      // Only the countdown on the job's page depends on it.
      lease.note({ waitingUntil: until }).catch(() => {});
    },
  });

  const { since, validators } = progress.checkpoint.plan;
  const memory = repository.memory ? (JSON.parse(repository.memory) as Json) : undefined;
  return {
    url: settings.url,
    options: options.data,
    http,
    since: since ? new Date(since) : undefined,
    validators,
    memory,
  };
}
