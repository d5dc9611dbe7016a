import pLimit from "p-limit";
import { config } from "@/lib/config";
import type { Entry, GatherContext, Harvester } from "@/lib/harvesters/harvester";
import { isLocalFailure } from "@/lib/harvesters/shared/failures";
import { type Message, message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { StoredTrail } from "../report";
import { failure, identifierOf, importEntry, type Item } from "./import-entry";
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
}

/** Where a batch's entries stand at the source. */
export interface PlaceAtSource {
  placeOf(index: number): Message;
  pageUrl?: string;
}

/** Fetches and imports those of the entries that the job has not dealt with yet. */
export async function readBatch(
  reader: Reader,
  entries: Entry<unknown>[],
  { placeOf, pageUrl }: PlaceAtSource,
): Promise<ReadEntries> {
  const { harvester, context, seen, timings } = reader;
  const marks: Sighting[] = [];
  const repeats: Item[] = [];
  const fresh: Listed[] = [];
  for (const [index, entry] of entries.entries()) {
    const remoteId = identifierOf(entry);
    const mark = seen.admit(remoteId);
    if (!mark) continue;
    marks.push(mark);
    if (!remoteId || mark[1] === 1) fresh.push({ entry, index });
    else
      repeats.push({
        kind: "skipped",
        remoteId,
        reason: message("harvest.record.repeated"),
        repeated: true,
      });
  }

  const fetched = await timed(timings, "fetch", () => fetchAll(reader, fresh));
  const items: Item[] = [];
  const warnings: Warning[] = [];
  await timed(timings, "import", async () => {
    for (const { entry, index, unfetched } of fetched) {
      const item = unfetched ?? importEntry(harvester, context, entry);
      const trail = (): StoredTrail => trailOf(harvester, context, entry, placeOf(index));
      items.push(item.kind === "failed" ? { ...item, trail: trail(), pageUrl } : item);
      if (item.kind === "dataset")
        for (const reason of item.warnings) warnings.push({ reason, remoteId: item.remoteId, trail });
    }
  });
  return { items: [...items, ...repeats], marks, warnings };
}

interface Listed {
  entry: Entry<unknown>;
  index: number;
  /** Why it could not be fetched. */
  unfetched?: Item;
}

async function fetchAll({ harvester, context }: Reader, listed: Listed[]): Promise<Listed[]> {
  const fetch = harvester.fetch?.bind(harvester);
  if (!fetch) return listed;

  const limit = pLimit(config().HARVEST_HOST_CONCURRENCY * 2);
  return limit.map(listed, async ({ entry, index }) => {
    if (!("ref" in entry)) return { entry, index };
    try {
      return { entry: { remoteId: entry.remoteId, raw: await fetch(entry.ref, context) }, index };
    } catch (error) {
      if (!(error instanceof SourceError) || isLocalFailure(error))
        return { entry, index, unfetched: failure(identifierOf(entry), error) };
      limit.clearQueue();
      throw error;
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
