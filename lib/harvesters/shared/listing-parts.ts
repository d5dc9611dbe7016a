import type { HttpClient } from "../../http/types";
import { type Message, message } from "../../messages/message";
import { CursorExpired, type ListingEnd, type Page, type Words } from "../harvester";
import { gapOf, localFailure } from "./failures";

/** Tells the runner that there are pages, which may have shifted, but names no place to resume from. */
const INSIDE_A_PART = "inside-a-part";

/** A harvester that lists parts calls this first. */
export function restartIfInsidePart(cursor: string | undefined): void {
  if (cursor === INSIDE_A_PART) throw new CursorExpired(message("harvesters.paging.notResumable"));
}

type Pages<Raw> = AsyncGenerator<Page<Raw, string>, ListingEnd>;

/** For a listing that is one of several in a source: its totals and next links say nothing of the whole. */
export async function* amongOthers<Raw>(pages: Pages<Raw>, collection?: string): Pages<Raw> {
  // Pages with no order can repeat one record and skip another, so each is counted once.
  const named = new Set<string>();
  let listed = 0;
  let announced = 0;
  for (let number = 1; ; number++) {
    const step = await pages.next();
    if (step.done) {
      if (step.value.coverage !== "complete" || listed >= announced) return step.value;
      const reason = message("harvesters.paging.partFellShort", { announced, listed });
      return { coverage: "incomplete", reason };
    }
    const { entries, total, cursor } = step.value;
    listed += entries.filter(({ remoteId = "" }) => !named.has(remoteId)).length;
    for (const { remoteId } of entries) if (remoteId) named.add(remoteId);
    announced = total ?? announced;
    const place = collection
      ? message("harvesters.place.pageOfCollection", { page: number, collection })
      : message("harvesters.place.page", { page: number });
    yield { entries, cursor: cursor && INSIDE_A_PART, placeOf: step.value.placeOf ?? (() => place) };
  }
}

export interface Part {
  /** What its entries lie in. */
  path: string;
  /** Names it, with the reason why it could not be read. */
  describe(cause: Words): Message;
}

/** Lists one part of a source. If it fails or falls short, that is a gap, and the other parts are still read. */
export async function* asPart<Raw>(
  pages: Pages<Raw>,
  { path, describe }: Part,
  source: { http: HttpClient; url: string },
): Pages<Raw> {
  try {
    for (;;) {
      const step = await pages.next();
      if (!step.done) {
        for (const entry of step.value.entries) entry.part = path + (entry.part ?? "");
        yield step.value;
        continue;
      }
      const end = step.value;
      const gaps = (end.gaps ?? []).map((gap) => ({ ...gap, part: path + gap.part }));
      if (end.coverage !== "incomplete") return { ...end, gaps };
      return { coverage: "complete", gaps: [{ part: path, reason: describe(end.reason), remedy: "retry" }] };
    }
  } catch (error) {
    return { coverage: "complete", gaps: [gapOf(path, await localFailure(error, source), describe)] };
  }
}

/** A source is only as complete as its worst part, and has the gaps of them all. */
export function worstOf(ends: ListingEnd[]): ListingEnd {
  const ending = (coverage: string): ListingEnd | undefined => ends.find((end) => end.coverage === coverage);
  const worst = ending("incomplete") ?? ending("unproven") ?? { coverage: "complete" };
  const gaps = ends.flatMap((end) => end.gaps ?? []);
  return { ...worst, gaps: gaps.length > 0 ? gaps : undefined };
}
