import { type PublicDataset, readPublicDatasets } from "@/lib/catalog/public-datasets";
import { resolveRelations } from "@/lib/catalog/relations";
import { message } from "@/lib/messages/message";
import { AppError, invalidField } from "@/lib/model/errors";
import { asPhrase } from "@/lib/search/text/parse-query";
import { currentContents, datasetsOf, indexAfter, type Listed, liveEntries } from "../listing";
import { asInSearch, byChange, byId, inSteps, type Order, reversed } from "../orders";
import { addressOf, readQuery } from "../parameters";
import { CATALOG, GEOJSON, ITEMS, type Link, ownLink, profileLink } from "./links";
import { filterOf, ItemsQuery, type Sortable, SORTABLES } from "./query";
import { recordOf } from "./record";

const ORDERS: Record<Sortable, () => Order | Promise<Order>> = {
  id: () => byId,
  title: () => asInSearch({ sort: "title" }),
  updated: () => byChange,
};

export async function items(parameters: URLSearchParams): Promise<object> {
  const query = readQuery(ItemsQuery, parameters);
  // By the standard, an empty list of ids matches nothing.
  if (parameters.has("ids")) query.ids ??= [];
  const { limit, offset, after } = query;
  const isInIdOrder = !query.sortby?.length && query.q?.length !== 1;
  if (after && !isInIdOrder) throw invalidField("after", message("feeds.ogc.afterNeedsIdOrder"));

  const matches = await matching(query, isInIdOrder);
  const start = (after ? indexAfter(matches, after) : 0) + offset;
  const entries = matches.slice(start, start + limit);
  const features = await recordsOf(await datasetsOf(entries));

  const pageLink = (rel: string, changes = {}): Link => ({
    rel,
    type: GEOJSON,
    href: addressOf(ITEMS, parameters, changes),
  });
  const next = isInIdOrder ? { after: entries.at(-1)?.id, offset: undefined } : { offset: start + limit };
  return {
    type: "FeatureCollection",
    numberMatched: matches.length,
    numberReturned: features.length,
    timeStamp: new Date().toISOString(),
    links: [
      pageLink("self"),
      ...(start + limit < matches.length ? [pageLink("next", next)] : []),
      ownLink("collection", CATALOG),
      profileLink("ogc-record"),
    ],
    features,
  };
}

export async function item(id: string): Promise<object> {
  const [record] = await recordsOf(await readPublicDatasets({ ids: [id] }));
  if (!record) throw new AppError("not_found", message("feeds.noDataset"));
  return record;
}

async function recordsOf(datasets: PublicDataset[]): Promise<object[]> {
  const resolve = await resolveRelations(datasets);
  return datasets.map((dataset) => recordOf(dataset, resolve));
}

/** Sorted once, so that each further page costs only its own records. */
async function matching(query: ItemsQuery, isInIdOrder: boolean): Promise<readonly Listed[]> {
  const contents = await currentContents();
  const filter = filterOf(query);
  if (isInIdOrder) return liveEntries(contents, filter);
  return contents.remember(JSON.stringify([filter, query.sortby]), async () => {
    const order = await orderOf(query);
    return (await liveEntries(contents, filter)).toSorted(order);
  });
}

/** Unless told otherwise, the best match for the one term comes first. */
async function orderOf({ sortby, q = [] }: ItemsQuery): Promise<Order> {
  if (!sortby?.length) return asInSearch({ q: asPhrase(q.join()) });
  const steps: Order[] = [];
  for (const term of sortby) {
    const name = SORTABLES.find((sortable) => sortable === term.replace(/^[+-]/, ""));
    if (!name) throw invalidField("sortby", message("feeds.ogc.unknownSort", { sortables: [...SORTABLES] }));
    const order = await ORDERS[name]();
    steps.push(term.startsWith("-") ? reversed(order) : order);
  }
  return inSteps(steps);
}
