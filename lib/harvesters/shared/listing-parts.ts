import { CursorExpired, type ListingEnd, type Page } from "../harvester";

/** Tells the runner that there are pages, which may have shifted, but names no place to resume from. */
const INSIDE_A_PART = "inside-a-part";

/** A harvester that lists parts calls this first. */
export function restartIfInsidePart(cursor: string | undefined): void {
  if (cursor === INSIDE_A_PART) throw new CursorExpired("This source cannot be resumed in the middle.");
}

/** For a listing that is one part of a source: its totals and next links say nothing of the whole. */
export async function* asPart<Raw>(
  pages: AsyncGenerator<Page<Raw, string>, ListingEnd>,
): AsyncGenerator<Page<Raw, string>, ListingEnd> {
  let listed = 0;
  let announced = 0;
  for (let step = await pages.next(); ; step = await pages.next()) {
    if (step.done) {
      if (step.value.coverage !== "complete" || listed >= announced) return step.value;
      const reason = `One part of the source announced ${announced} records but listed only ${listed}.`;
      return { coverage: "incomplete", reason };
    }
    listed += step.value.entries.length;
    announced = step.value.total ?? announced;
    yield { entries: step.value.entries, cursor: step.value.cursor && INSIDE_A_PART };
  }
}

/** A source is only as complete as its worst part. */
export function worstOf(ends: ListingEnd[]): ListingEnd {
  const ending = (coverage: string): ListingEnd | undefined => ends.find((end) => end.coverage === coverage);
  return ending("incomplete") ?? ending("unproven") ?? { coverage: "complete" };
}
