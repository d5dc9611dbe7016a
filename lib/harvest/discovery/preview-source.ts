import { db } from "@/lib/db";
import type { GatherContext, Harvester } from "@/lib/harvesters/harvester";
import { findHarvester } from "@/lib/harvesters/registry";
import { createHttpClient } from "@/lib/http/client";
import { message, type Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { Actor } from "@/lib/model/account/actor";
import { SourceError } from "@/lib/model/errors";
import type { FaultCount } from "@/lib/model/job/job";
import type { Credentials } from "@/lib/model/repository/credentials";
import { type Preview, PREVIEW_SIZE, type PreviewInput } from "@/lib/model/repository/discovery";
import { checkOptions } from "@/lib/repositories/check-options";
import { admit } from "@/lib/repositories/detection/admit";
import { managedBy, noSuchRepository } from "@/lib/repositories/find-repository";
import { readAddress } from "@/lib/repositories/read-address";
import { openCredentials } from "@/lib/repositories/stored-credentials";
import type { Item } from "../listing/import-entry";
import type { Warning } from "../listing/read-batch";
import { readListing } from "../listing/read-listing";
import { countFault, sayFault, storable, type StoredFault } from "../report";

const DEADLINE_SECONDS = 30;
/** A source of nothing but articles has shown what it is by now. */
const MOST_RECORDS = 1000;

type Sample = Pick<Preview, "total" | "complete" | "problem" | "caveat"> & {
  items: Item[];
  warnings: Warning[];
};

/** Reads the start of a source exactly as a harvest would, and saves nothing. */
export async function previewSource(actor: Actor, input: PreviewInput): Promise<Preview> {
  await admit(actor, "preview");
  const { url, credentials: pasted } = readAddress(input.url);
  const { origin } = new URL(url);
  const harvester = await findHarvester(input.protocol);
  const options = harvester.options.parse(await checkOptions(input.protocol, input.options));
  const given =
    input.credentials === undefined ? await storedCredentials(actor, input, origin) : input.credentials;

  const stop = new AbortController();
  const tooSlow = message("harvest.preview.tooSlow", { seconds: DEADLINE_SECONDS });
  const deadline = setTimeout(() => stop.abort(new SourceError("timeout", tooSlow)), DEADLINE_SECONDS * 1000);
  const http = createHttpClient({
    signal: stop.signal,
    authentication: { origin, credentials: [...[given ?? []].flat(), ...pasted] },
    timeoutMs: DEADLINE_SECONDS * 1000,
    retries: 1,
  });

  try {
    return summarise(
      await readSample(harvester, { url, options, http, signal: stop.signal, sampleSize: PREVIEW_SIZE }),
    );
  } finally {
    clearTimeout(deadline);
    stop.abort();
  }
}

async function storedCredentials(
  actor: Actor,
  { repositoryId }: PreviewInput,
  origin: string,
): Promise<Credentials[]> {
  if (!repositoryId) return [];
  const repository = await db.repository.findFirst({
    where: { id: repositoryId, ...managedBy(actor, "repository.edit") },
  });
  if (!repository) throw noSuchRepository();
  return new URL(repository.url).origin === origin ? openCredentials(repository.credentials) : [];
}

async function readSample(harvester: Harvester, context: GatherContext<unknown>): Promise<Sample> {
  const listing = readListing(harvester, context);
  const items: Item[] = [];
  const warnings: Warning[] = [];
  let total: number | undefined;
  let caveat: string | undefined;
  try {
    while (
      items.length < MOST_RECORDS &&
      items.filter(({ kind }) => kind === "dataset").length < PREVIEW_SIZE
    ) {
      const { done, value } = await listing.next();
      // A harvester that has read only a document's start has no more to give.
      if (done && caveat) break;
      if (done && value.coverage === "incomplete") throw new SourceError("incomplete", value.reason);
      const [gap] = (done && value.gaps) || [];
      if (gap) throw new SourceError("incomplete", gap.reason, { remedy: gap.remedy });
      if (done) return { items, warnings, total: items.length, complete: true };
      items.push(...value.items);
      warnings.push(...value.warnings);
      total = value.total;
      caveat ??= value.caveat && say(storable(value.caveat));
    }
    await listing.return({ coverage: "unproven", reason: "A preview reads only the start." });
    return { items, warnings, total, caveat, complete: items.length === total };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return {
      items,
      warnings,
      total,
      complete: false,
      problem: { message: say(storable(error.words)), remedy: error.remedy },
    };
  }
}

function summarise({ items, warnings, ...sample }: Sample): Preview {
  const datasets = items.filter((item) => item.kind === "dataset").slice(0, PREVIEW_SIZE);
  const deleted = items
    .filter(({ kind }) => kind === "deleted")
    .map(() => message("harvest.preview.deleted"));
  return {
    datasets: datasets.map(({ remoteId, document }) => ({ remoteId, document })),
    skipped: countReasons([
      ...items.flatMap((item) => (item.kind === "skipped" ? item.reason : [])),
      ...deleted,
    ]),
    failed: countFaults(items.flatMap(faultOf)),
    warnings: countFaults(warnings),
    read: items.length,
    ...sample,
  };
}

type Fault = Pick<Warning, "reason" | "trail">;

function faultOf(item: Item): Fault[] {
  if (item.kind !== "failed") return [];
  const { message, trail } = item;
  return trail ? [{ reason: message, trail: () => trail }] : [];
}

function countFaults(faults: Fault[]): FaultCount[] {
  const counts: StoredFault[] = [];
  for (const { reason, trail } of faults) countFault(counts, reason, trail);
  return counts.map(sayFault).sort((a, b) => b.count - a.count);
}

function countReasons(reasons: Message[]): Preview["skipped"] {
  const counts = new Map<string, number>();
  for (const reason of reasons.map(say)) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count);
}
