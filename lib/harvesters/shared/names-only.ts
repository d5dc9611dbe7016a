import type { Entry, ListingEnd, Page } from "../harvester";

/** A listing of brief records as the `listIdentifiers` of a harvester. */
export async function* namesOnly<Cursor>(
  pages: AsyncGenerator<Page<unknown, Cursor>, ListingEnd>,
): AsyncGenerator<Page<never, Cursor>, ListingEnd> {
  const name = (entry: Entry<unknown>): Entry<never> =>
    "raw" in entry || "ref" in entry ? { remoteId: entry.remoteId, unchanged: true } : entry;
  for (;;) {
    const step = await pages.next();
    if (step.done) return step.value;
    yield { ...step.value, entries: step.value.entries.map(name) };
  }
}
