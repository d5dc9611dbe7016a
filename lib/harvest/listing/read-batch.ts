import pLimit from "p-limit";
import { config } from "@/lib/config";
import type { Entry, GatherContext, Harvester } from "@/lib/harvesters/harvester";
import { localFailure } from "@/lib/harvesters/shared/failures";
import { type Message, message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { StoredTrail } from "../report";
import { failure, identifierOf, importEntry, type Item } from "./import-entry";
import type { Ledger } from "./ledger";
import type { PlacedEntry } from "./namesakes";
import { trailOf } from "./record-trail";
import type { SeenRecords, Sighting } from "./seen-records";

export interface Timings {
  gather: number;
  fetch: number;
  import: number;
}

/** What the steps of one listing share. */
export interface Reader {
  harvester: Harvester;
  context: GatherContext<unknown>;
  seen: SeenRecords;
  ledger: Ledger;
  timings: Timings;
}

export interface Warning {
  reason: Message;
  remoteId: string;
  /** Every record of a source may have the same warning, and only the first few are looked up. */
  trail: () => StoredTrail;
}

export interface ReadEntries {
  items: Item[];
  marks: Sighting[];
  warnings: Warning[];
  /** Of the records that were fetched, by identifier. One that failed has none. */
  stamps: Map<string, string | undefined>;
}

/** Fetches and imports those of the entries that the job has not dealt with yet. */
export async function readBatch(
  reader: Reader,
  entries: PlacedEntry[],
  pageUrl?: string,
): Promise<ReadEntries> {
  const { harvester, context, seen, ledger, timings } = reader;
  const marks: Sighting[] = [];
  const repeats: Item[] = [];
  const fresh: Listed[] = [];
  for (const placed of entries) {
    const { entry } = placed;
    const remoteId = identifierOf(entry);
    const mark = seen.admit(remoteId);
    if (remoteId && entry.part !== undefined) ledger.notePart(remoteId, entry.part);
    if (!mark) continue;
    marks.push(mark);
    if (!remoteId || mark[1] === 1) fresh.push({ ...placed, entry: unlessStamped(reader, entry, remoteId) });
    else
      repeats.push({
        kind: "skipped",
        remoteId,
        reason: message("harvest.record.repeated"),
        stays: true,
      });
  }

  const fetched = await timed(timings, "fetch", () => fetchAll(reader, fresh));
  const items: Item[] = [];
  const warnings: Warning[] = [];
  const stamps: ReadEntries["stamps"] = new Map();
  await timed(timings, "import", async () => {
    for (const { entry, place, unfetched, stamp } of fetched) {
      const item = unfetched ?? importEntry(harvester, context, entry);
      const trail = (): StoredTrail => trailOf(harvester, context, entry, place());
      items.push(item.kind === "failed" ? { ...item, trail: trail(), pageUrl } : item);
      if (stamp && item.remoteId) stamps.set(item.remoteId, item.kind === "failed" ? undefined : stamp);
      if (item.kind === "dataset")
        for (const reason of item.warnings) warnings.push({ reason, remoteId: item.remoteId, trail });
    }
  });
  return { items: [...items, ...repeats], marks, warnings, stamps };
}

/** What a regular run takes a record for, without fetching it, while the listing gives it the same stamp. */
function unlessStamped({ context, ledger }: Reader, entry: Entry<unknown>, remoteId = ""): Entry<unknown> {
  if (!context.since || !("ref" in entry) || !entry.stamp || !ledger.hasStamp(remoteId, entry.stamp))
    return entry;
  return ledger.wasPassedOver(remoteId)
    ? { remoteId, skip: message("harvest.record.skippedBefore") }
    : { remoteId, unchanged: true };
}

interface Listed extends PlacedEntry {
  /** Why it could not be fetched. */
  unfetched?: Item;
  stamp?: string;
}

async function fetchAll({ harvester, context }: Reader, listed: Listed[]): Promise<Listed[]> {
  const fetch = harvester.fetch?.bind(harvester);
  if (!fetch) return listed;

  const limit = pLimit(config().HARVEST_HOST_CONCURRENCY * 2);
  return limit.map(listed, async ({ entry, place }) => {
    if (!("ref" in entry)) return { entry, place };
    try {
      return {
        entry: { remoteId: entry.remoteId, raw: await fetch(entry.ref, context) },
        place,
        stamp: entry.stamp,
      };
    } catch (error) {
      if (error instanceof SourceError) {
        await localFailure(error, context).catch(() => {
          limit.clearQueue();
          throw error;
        });
      }
      return { entry, place, stamp: entry.stamp, unfetched: failure(identifierOf(entry), error) };
    }
  });
}

export async function timed<Result>(
  timings: Timings,
  step: keyof Timings,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const start = performance.now();
  try {
    return await work();
  } finally {
    timings[step] += performance.now() - start;
  }
}
