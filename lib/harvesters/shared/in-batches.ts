import { SAMPLE_LENGTH } from "../../http/limits";
import { type Message, message } from "../../messages/message";
import type { Entry } from "../harvester";

const BATCH_SIZE = 250;
const BATCH_LENGTH = 4 * 2 ** 20;

/**
 * Hands on a long document's entries a few at a time, so that they are never all in memory. Where they
 * come from disk, `lengthRead` says how much has so far, and large records make short batches.
 */
export function* inBatches<Raw>(
  listed: Iterable<Entry<Raw>>,
  lengthRead = (): number => 0,
): Generator<{ entries: Entry<Raw>[]; isLast: boolean }> {
  let entries: Entry<Raw>[] = [];
  let records = 0;
  let start = lengthRead();
  for (const entry of listed) {
    if (records === BATCH_SIZE || (records > 0 && lengthRead() - start > BATCH_LENGTH)) {
      yield { entries, isLast: false };
      [entries, records, start] = [[], 0, lengthRead()];
    }
    entries.push(entry);
    // Skips weigh nothing, and many pages of them alone would look like a listing that never ends.
    if (!("skip" in entry)) records++;
  }
  yield { entries, isLast: true };
}

/** Reads each record only when its turn comes. */
export function* readEach<Listed, Raw>(
  entries: Entry<Listed>[],
  read: (listed: Listed) => Raw,
): Generator<Entry<Raw>> {
  for (const entry of entries) yield "raw" in entry ? { ...entry, raw: read(entry.raw) } : entry;
}

/** How much of a document to read. A reader that wants a sample does not wait for the whole. */
export function lengthToRead({ sampleSize }: { sampleSize?: number }): number {
  return sampleSize === undefined ? Infinity : SAMPLE_LENGTH;
}

export const ONLY_THE_START: Message = message("harvesters.onlyTheStart", {
  megabytes: SAMPLE_LENGTH / 2 ** 20,
});
