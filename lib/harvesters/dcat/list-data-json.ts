import type { OpenDocument } from "../../http/open-document";
import { withQuery } from "../../http/query";
import { message, type Message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { openDocument } from "../rdf/document";
import { asObject, type JsonObject } from "../shared/loose-json";
import { clockOf } from "../shared/source-clock";
import type { Cursor } from "./list-rdf";
import type { DcatOptions } from "./options";
import { readDataJson } from "./read-data-json";

/** No server makes pages this long, so a longer document is the whole catalog. */
const LONGEST_PAGE = 10_000;

type Pages<Result> = AsyncGenerator<Page<JsonObject, Cursor>, Result>;

/** What asking for another page came to. */
type Outcome = "absent" | "repeated" | { length: number; overlaps: boolean };

/**
 * Lists a data.json. The format has no paging, yet some servers cut it into `?page=` parts and do not
 * say so. The only way to know is to ask for page 2 and see whether it holds anything new.
 */
export async function* listDataJson(
  first: OpenDocument,
  context: GatherContext<DcatOptions, unknown>,
): Pages<ListingEnd> {
  const seen = new Set<string | undefined>();
  let firstLength = 0;
  for await (const { entries, lineOf } of readDataJson(first, { soon: context.sampleSize !== undefined })) {
    firstLength += entries.length;
    if (firstLength <= LONGEST_PAGE) for (const entry of entries) seen.add(nameOf(entry));
    yield { entries, sourceTime: clockOf(first), placeOf: (entry) => describePlace(lineOf(entry)) };
  }
  const single: ListingEnd = { coverage: "complete", validators: first.validators };
  if (!context.options.pages || firstLength === 0 || firstLength > LONGEST_PAGE) return single;

  const given = new URL(context.url).searchParams.get("page");
  const wasPaged = asObject(context.memory).pageLength === firstLength;
  const read = (number: number, expected: boolean): Pages<Outcome> =>
    readPage(context, number, seen, expected);

  let number = (Number(given ?? 1) || 0) + 1;
  let outcome = yield* read(number, wasPaged);
  if (outcome === "repeated" && !wasPaged) return single;

  // Where pages count from 0, page 1 is the second.
  const second = given === null ? yield* read(1, wasPaged) : "repeated";
  if (outcome === "absent" && typeof second === "string" && !wasPaged) return single;

  let shifted = hasRecords(second) && second.overlaps;
  let lastLength = hasRecords(second) ? second.length : firstLength;
  for (; hasRecords(outcome); outcome = yield* read(++number, true)) {
    shifted ||= outcome.overlaps;
    lastLength = outcome.length;
  }

  // After a short page, anything is the end. After a full one, a repeat or a gap may be a fault.
  if (lastLength >= firstLength) {
    if (outcome === "repeated") shifted = true;
    else if (hasRecords(yield* read(number + 1, false))) {
      return { coverage: "incomplete", reason: message("harvesters.dcat.pageMissing", { page: number }) };
    }
  }

  // The runner takes a listing for paged once something follows a cursor, and the second page may be the last.
  yield { entries: [] };
  // The first page's ETag says nothing of the others, so none is kept.
  const memory = { pageLength: firstLength };
  const reason = message("harvesters.dcat.pagesOverlap");
  return shifted ? { coverage: "unproven", reason, memory } : { coverage: "complete", memory };
}

const nameOf = ({ remoteId, otherId }: Entry<unknown>): string | undefined => otherId ?? remoteId;

function describePlace(line: number | undefined, page?: number): Message | undefined {
  if (!line) return page ? message("harvesters.place.page", { page }) : undefined;
  return page
    ? message("harvesters.place.pageAndLine", { page, line })
    : message("harvesters.place.line", { line });
}

function hasRecords(outcome: Outcome): outcome is Exclude<Outcome, string> {
  return typeof outcome === "object" && outcome.length > 0;
}

async function* readPage(
  { http, url }: GatherContext<DcatOptions, unknown>,
  number: number,
  seen: Set<string | undefined>,
  expected: boolean,
): Pages<Outcome> {
  let document;
  try {
    document = await openDocument(http, withQuery(url, { page: number }).href);
  } catch (error) {
    const status = (error instanceof SourceError && error.status) || 0;
    // A signed URL answers 403 to any added parameter. From a feed known to page, that is a closed door.
    const isRefusal = status >= 400 && status < 500 && status !== 408 && status !== 429;
    if (status === 404 || (isRefusal && (!expected || status === 400))) return "absent";
    throw error;
  }

  const page = { length: 0, overlaps: false };
  const isNew = (entry: Entry<unknown>): boolean => !!entry.remoteId && !seen.has(nameOf(entry));
  const identifiers: (string | undefined)[] = [];
  try {
    for await (const { entries, lineOf } of readDataJson(document, { soon: true })) {
      if (page.length === 0 && entries.length > 0 && !entries.some(isNew)) return "repeated";
      page.length += entries.length;
      const fresh = entries.filter((entry) => !entry.remoteId || isNew(entry));
      page.overlaps ||= fresh.length < entries.length;
      identifiers.push(...fresh.map(nameOf));
      // The cursor marks the listing as paged. It resumes from the top, because `seen` must be whole.
      yield {
        entries: fresh,
        cursor: { next: url, changesOnly: false },
        placeOf: (entry) => describePlace(lineOf(entry), number),
      };
    }
  } finally {
    document.cancel();
  }
  for (const identifier of identifiers) seen.add(identifier);
  return page;
}
