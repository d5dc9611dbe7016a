const BATCH_SIZE = 250;

/** Hands on a long document's entries a few at a time, so that they are never all in memory. */
export function* inBatches<Item>(items: Iterable<Item>): Generator<{ entries: Item[]; isLast: boolean }> {
  let entries: Item[] = [];
  for (const item of items) {
    if (entries.length === BATCH_SIZE) {
      yield { entries, isLast: false };
      entries = [];
    }
    entries.push(item);
  }
  yield { entries, isLast: true };
}
