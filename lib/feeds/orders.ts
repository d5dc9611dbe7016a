import { SearchQuery } from "@/lib/model/search/search";
import { searchKeys } from "@/lib/search/search-keys";
import type { Listed } from "./listing";

export type Order = (a: Listed, b: Listed) => number;

export const byId: Order = (a, b) => (a.id < b.id ? -1 : Number(a.id > b.id));
export const byChange: Order = (a, b) => a.changedAt - b.changedAt;

export const reversed =
  (order: Order): Order =>
  (a, b) =>
    order(b, a);

/** Each settles the ties of those before it, and the id settles the rest. */
export const inSteps =
  (steps: readonly Order[]): Order =>
  (a, b) =>
    steps.reduce((result, step) => result || step(a, b), 0) || byId(a, b);

/** As this search would list them. */
export async function asInSearch(query: Pick<SearchQuery, "q" | "bbox" | "sort">): Promise<Order> {
  const { keys } = await searchKeys({ ...SearchQuery.parse({}), ...query, limit: Infinity, facetLimit: 0 });
  const places = new Int32Array(keys.reduce((highest, key) => Math.max(highest, key), 0) + 1);
  keys.forEach((key, place) => (places[key] = place - keys.length));
  // Those that it does not find have 0, and come last.
  return (a, b) => (places[a.key] ?? 0) - (places[b.key] ?? 0);
}
