import type { Item } from "@/lib/harvest/listing/import-entry";
import { readListing } from "@/lib/harvest/listing/read-listing";
import type { GatherContext, Harvester } from "@/lib/harvesters/harvester";
import { createHttpClient } from "@/lib/http/client";

/** Reads a source as a harvest would, with no database. What ended the listing early is in `error`. */
export async function readSource(
  harvester: Harvester,
  url: string,
  { options = {}, ...rest }: Partial<GatherContext<unknown>> = {},
) {
  const context = { url, options: harvester.options.parse(options), http: createHttpClient(), ...rest };
  const listing = readListing(harvester, context);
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
    items,
    datasets: items.filter((item) => item.kind === "dataset"),
    skipped: items.filter((item) => item.kind === "skipped"),
    failed: items.filter((item) => item.kind === "failed"),
    total,
    end,
    error,
  };
}
