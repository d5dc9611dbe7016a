import { isLive } from "@/lib/catalog/dataset-status";
import { readRecordSummaries } from "@/lib/catalog/stored-records";
import { query } from "@/lib/db";
import type { Entry, GatherContext, Harvester, ListingEnd, Page } from "@/lib/harvesters/harvester";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { identifierOf } from "../listing/import-entry";
import { type ListingOptions, readListing } from "../listing/read-listing";
import type { Batch } from "../listing/read-pass";
import { MAX_REREAD } from "./progress";
import type { Run } from "./run";

/** Under a day, so that an hourly repository does not go a twenty-fifth hour. */
const NAME_ALL_EVERY_MS = 23 * 3_600_000;

interface Reading {
  run: Run;
  harvester: Harvester;
  context: GatherContext<unknown>;
  options: ListingOptions;
}

type Changes = Extract<ListingEnd, { coverage: "changes" }>;

/**
 * Follows a listing of changes, which misses a record that appears with an old date or is made private. If the
 * source's total shows either, and once a day in any case, every record is named.
 */
export async function* findUndated(
  reading: Reading,
  changes: Changes,
  hasUnsettled: boolean,
): AsyncGenerator<Batch, ListingEnd> {
  const { run, harvester } = reading;
  const { progress, ledger } = run;
  if (hasUnsettled) {
    progress.log(message("harvest.log.sharedIdentifier"));
    return yield* listEverything(reading);
  }

  const { total, namedAt = 0 } = ledger.facts;
  const expected = total === undefined ? undefined : total + run.arrivals;
  const differs = changes.wholeTotal !== undefined && changes.wholeTotal !== expected;
  const isDue = harvester.listIdentifiers && Math.abs(Date.now() - namedAt) > NAME_ALL_EVERY_MS;
  ledger.facts.total = expected;
  if (!differs && !isDue) return changes;

  progress.log(
    differs && expected !== undefined
      ? message("harvest.log.totalDiffers", { total: changes.wholeTotal ?? 0, expected })
      : message("harvest.log.checkIsDue"),
  );
  if (!harvester.listIdentifiers) return yield* listEverything(reading);
  try {
    const end = yield* readAgain(reading, byIdentifiers(reading));
    if (end.coverage === "complete") {
      progress.checkpoint.namedAll = true;
      return { ...changes, coverage: "complete" };
    }
    if ("reason" in end) progress.log(message("harvest.log.identifiersFailed", { cause: end.reason }));
  } catch (error) {
    reading.context.signal?.throwIfAborted();
    if (!(error instanceof SourceError)) throw error;
    progress.log(message("harvest.log.identifiersFailed", { cause: error.fact }));
    if (error.code === HAS_NEWCOMERS) return yield* listEverything(reading);
  }
  if (differs) return yield* listEverything(reading);
  ledger.facts.namedAt = Date.now();
  return changes;
}

function listEverything(reading: Reading): AsyncGenerator<Batch, ListingEnd> {
  reading.run.progress.log(message("harvest.log.full"));
  return readAgain(reading, reading.harvester);
}

/** A cursor of this listing would be taken for one of the changes, so an interrupted run starts again. */
async function* readAgain(
  { context, options }: Reading,
  harvester: Harvester,
): AsyncGenerator<Batch, ListingEnd> {
  const everything = { ...context, since: undefined, validators: undefined, failed: undefined };
  const batches = readListing(harvester, everything, options);
  try {
    for (;;) {
      const step = await batches.next();
      if (step.done) return step.value;
      yield { ...step.value, position: undefined };
    }
  } finally {
    batches.return({ coverage: "incomplete", reason: "The job stopped." }).catch(() => {});
  }
}

const HAS_NEWCOMERS = "newcomers";

/** The same harvester, naming the records that are known and reading only those that are not. */
function byIdentifiers({ run, harvester }: Reading): Harvester {
  return {
    ...harvester,
    async *gather(context) {
      const pages = harvester.listIdentifiers?.(context);
      const newcomers = new Set<string>();
      let step = await pages?.next();
      for (; step && !step.done; step = await pages?.next()) {
        const entries = await withoutNewcomers(run, step.value.entries, newcomers);
        if (newcomers.size > MAX_REREAD)
          throw new SourceError(
            HAS_NEWCOMERS,
            message("harvest.listing.manyNewcomers", { limit: MAX_REREAD }),
          );
        yield { ...step.value, entries };
      }
      yield* readNewcomers(harvester, context, newcomers);
      return step?.value ?? { coverage: "changes" };
    },
  };
}

async function withoutNewcomers(
  { repository, seen, ledger }: Run,
  entries: Entry<never>[],
  newcomers: Set<string>,
): Promise<Entry<never>[]> {
  const named = entries.flatMap((entry) => identifierOf(entry) ?? []);
  const known = await readRecordSummaries(query, repository.id, named);
  return entries.flatMap((entry): Entry<never> | [] => {
    const remoteId = identifierOf(entry);
    if (!remoteId || "deleted" in entry || seen.has(remoteId)) return entry;
    const stored = known.get(remoteId);
    const isDataset = stored !== undefined && isLive(stored);
    if (isDataset === ledger.wasPassedOver(remoteId)) {
      newcomers.add(remoteId);
      return [];
    }
    return isDataset ? entry : { remoteId, skip: message("harvest.record.skippedBefore") };
  });
}

async function* readNewcomers(
  harvester: Harvester,
  context: GatherContext<unknown>,
  newcomers: Set<string>,
): AsyncGenerator<Page<unknown>> {
  if (newcomers.size === 0) return;
  const records = [...newcomers].map((remoteId) => ({ remoteId }));
  for await (const page of harvester.reread?.(records, context) ?? []) {
    const entries = page.entries.filter(
      (entry) => !("error" in entry) && newcomers.delete(identifierOf(entry) ?? ""),
    );
    yield { entries, placeOf: () => message("harvest.place.newcomer") };
  }
  if (newcomers.size > 0)
    throw new SourceError(
      HAS_NEWCOMERS,
      message("harvest.listing.newcomersUnread", { count: newcomers.size }),
    );
}
