import { db } from "@/lib/db";
import type { GatherContext, Harvester } from "@/lib/harvesters/harvester";
import { findHarvester } from "@/lib/harvesters/registry";
import { createHttpClient } from "@/lib/http/client";
import type { Actor } from "@/lib/model/actor";
import type { Credentials } from "@/lib/model/credentials";
import { type Preview, PREVIEW_SIZE, type PreviewInput } from "@/lib/model/discovery";
import { SourceError } from "@/lib/model/errors";
import { checkOptions } from "@/lib/repositories/check-options";
import { managedBy, noSuchRepository } from "@/lib/repositories/find-repository";
import { readAddress } from "@/lib/repositories/read-address";
import { openCredentials } from "@/lib/repositories/stored-credentials";
import { type Item, sentence } from "../listing/import-entry";
import { readListing } from "../listing/read-listing";
import { admit } from "./admit";

const DEADLINE_SECONDS = 30;
/** A source of nothing but articles has shown what it is by now. */
const MOST_RECORDS = 1000;

type Sample = Pick<Preview, "total" | "complete" | "problem"> & { items: Item[] };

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
  const tooSlow = `The preview was stopped after ${DEADLINE_SECONDS} seconds. A harvest would wait longer.`;
  const deadline = setTimeout(() => stop.abort(new SourceError("timeout", tooSlow)), DEADLINE_SECONDS * 1000);
  const http = createHttpClient({
    signal: stop.signal,
    authentication: { origin, credentials: [...[given ?? []].flat(), ...pasted] },
    timeoutMs: DEADLINE_SECONDS * 1000,
    retries: 1,
  });

  try {
    return summarise(await readSample(harvester, { url, options, http, sampleSize: PREVIEW_SIZE }));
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
  const repository = await db.repository.findFirst({ where: { id: repositoryId, ...managedBy(actor) } });
  if (!repository) throw noSuchRepository();
  return new URL(repository.url).origin === origin ? openCredentials(repository.credentials) : [];
}

async function readSample(harvester: Harvester, context: GatherContext<unknown>): Promise<Sample> {
  const listing = readListing(harvester, context);
  const items: Item[] = [];
  let total: number | undefined;
  try {
    while (
      items.length < MOST_RECORDS &&
      items.filter(({ kind }) => kind === "dataset").length < PREVIEW_SIZE
    ) {
      const { done, value } = await listing.next();
      if (done && value.coverage === "incomplete") throw new SourceError("incomplete", value.reason);
      if (done) return { items, total: items.length, complete: true };
      items.push(...value.items);
      total = value.total;
    }
    await listing.return({ coverage: "unproven", reason: "A preview reads only the start." });
    return { items, total, complete: items.length === total };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return {
      items,
      total,
      complete: false,
      problem: { message: sentence(error.message), remedy: error.remedy },
    };
  }
}

function summarise({ items, ...sample }: Sample): Preview {
  const datasets = items.filter((item) => item.kind === "dataset").slice(0, PREVIEW_SIZE);
  const deleted = items.filter(({ kind }) => kind === "deleted").map(() => "The source lists it as deleted");
  return {
    datasets: datasets.map(({ remoteId, document }) => ({ remoteId, document })),
    skipped: countReasons([
      ...items.flatMap((item) => (item.kind === "skipped" ? item.reason : [])),
      ...deleted,
    ]),
    failed: countReasons(items.flatMap((item) => (item.kind === "failed" ? item.message : []))),
    read: items.length,
    ...sample,
  };
}

function countReasons(reasons: string[]): Preview["skipped"] {
  const counts = new Map<string, number>();
  for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count);
}
