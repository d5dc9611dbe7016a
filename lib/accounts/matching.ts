import type { List, Paging } from "@/lib/model/paging";

/** People and organisations are few, and the two databases disagree on letter case, so they are searched here. */
export function pageOfMatches<Item>(
  all: Item[],
  { q = "", limit, offset }: Paging & { q?: string },
  textOf: (item: Item) => string,
): List<Item> {
  const wanted = q.trim().toLowerCase();
  const matches = all.filter((item) => textOf(item).toLowerCase().includes(wanted));
  return { items: matches.slice(offset, offset + limit), total: matches.length };
}
