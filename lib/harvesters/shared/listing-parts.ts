import { message } from "../../messages/message";
import { CursorExpired, type ListingEnd, type Page } from "../harvester";

/** Tells the runner that there are pages, which may have shifted, but names no place to resume from. */
const INSIDE_A_PART = "inside-a-part";

/** A harvester that lists parts calls this first. */
export function restartIfInsidePart(cursor: string | undefined): void {
  if (cursor === INSIDE_A_PART) throw new CursorExpired(message("harvesters.paging.notResumable"));
}

/** For a listing that is one part of a source: its totals and next links say nothing of the whole. */
export async function* asPart<Raw>(
  pages: AsyncGenerator<Page<Raw, string>, ListingEnd>,
  collection?: string,
): AsyncGenerator<Page<Raw, string>, ListingEnd> {
  let listed = 0;
  let announced = 0;
  for (let number = 1; ; number++) {
    const step = await pages.next();
    if (step.done) {
      if (step.value.coverage !== "complete" || listed >= announced) return step.value;
      const reason = message("harvesters.paging.partFellShort", { announced, listed });
      return { coverage: "incomplete", reason };
    }
    listed += step.value.entries.length;
    announced = step.value.total ?? announced;
    const place = collection
      ? message("harvesters.place.pageOfCollection", { page: number, collection })
      : message("harvesters.place.page", { page: number });
    yield { entries: step.value.entries, cursor: step.value.cursor && INSIDE_A_PART, placeOf: () => place };
  }
}

/** A source is only as complete as its worst part. */
export function worstOf(ends: ListingEnd[]): ListingEnd {
  const ending = (coverage: string): ListingEnd | undefined => ends.find((end) => end.coverage === coverage);
  return ending("incomplete") ?? ending("unproven") ?? { coverage: "complete" };
}
