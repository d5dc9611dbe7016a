import type { Item } from "@/lib/harvest/listing/import-entry";
import type { Ledger } from "@/lib/harvest/listing/ledger";
import { readListing } from "@/lib/harvest/listing/read-listing";
import type { GatherContext, Harvester } from "@/lib/harvesters/harvester";
import { createHttpClient } from "@/lib/http/client";
import { say } from "@/lib/messages/say";

/** Reads a source as a harvest would, with no database. What ended the listing early is in `error`. */
export async function readSource(
  harvester: Harvester,
  url: string,
  { options = {}, ledger, ...rest }: Partial<GatherContext<unknown>> & { ledger?: Ledger } = {},
) {
  const context = { url, options: harvester.options.parse(options), http: createHttpClient(), ...rest };
  const listing = readListing(harvester, context, { ledger });
  const items: Item[] = [];
  let end, error, total;
  try {
    for (let step = await listing.next(); ; step = await listing.next()) {
      if (step.done) {
        end = step.value;
        break;
      }
      items.push(...step.value.items);
      total = step.value.total;
    }
  } catch (thrown) {
    error = thrown as Error;
  }
  return {
    items: items.map(inWords),
    datasets: items.filter((item) => item.kind === "dataset").map(inWords),
    skipped: items.filter((item) => item.kind === "skipped").map(inWords),
    failed: items.filter((item) => item.kind === "failed").map(inWords),
    total,
    end: end && "reason" in end ? { ...end, reason: say(end.reason) } : end,
    gaps: end?.gaps?.map(({ reason }) => say(reason)) ?? [],
    error,
  };
}

/** An item with its messages as a person would read them. */
export function inWords<Each extends Item>(item: Each): Each {
  if (item.kind === "skipped") return { ...item, reason: say(item.reason) };
  if (item.kind === "dataset") return Object.assign(item, { warnings: item.warnings.map(say) });
  if (item.kind !== "failed") return item;
  const trail = item.trail && { ...item.trail, place: item.trail.place && say(item.trail.place) };
  return { ...item, message: say(item.message), trail };
}
