import type { SearchQuery, SearchResults } from "@/lib/model/search";
import { compileFilters } from "./filters";
import { currentCatalog } from "./memory/follow-catalog";
import { firstInOrder, orderOf } from "./ordering";
import { scoreText } from "./score-text";
import { tally } from "./tally";
import { parseQuery } from "./text/parse-query";
import { topFacets } from "./top-facets";

export interface FoundKeys extends Omit<SearchResults, "items"> {
  /** The datasets on the page asked for, in order. */
  keys: number[];
  /** For each key, the same dataset's keys in all repositories, its own included. */
  copies: Map<number, { key: number; hasTable: boolean }[]>;
}

/** Searches the public catalog. With `mergeCopies`, a dataset that several repositories list is one result. */
export async function searchKeys(query: SearchQuery, { mergeCopies = false } = {}): Promise<FoundKeys> {
  const catalog = await currentCatalog();
  const words = query.q?.trim();
  const scores = words ? await scoreText(catalog, parseQuery(words)) : undefined;

  // Nothing below waits, so the catalog cannot change under it.
  const { memory } = catalog;
  const { hits, counts, totalWithout } = tally(memory, scores, compileFilters(memory, query), mergeCopies);
  const needed = query.offset < hits.length ? query.offset + query.limit : 0;
  const keys = firstInOrder(hits, needed, orderOf(memory, query, scores)).slice(query.offset);
  const copiesOf = (key: number): { key: number; hasTable: boolean }[] =>
    memory.doubles.groupOf(key).map((copy) => ({ key: copy, hasTable: memory.hasTable(copy) }));

  return {
    keys,
    copies: new Map(keys.map((key) => [key, copiesOf(key)])),
    total: hits.length,
    facets: topFacets(memory, counts, query),
    totalWithout,
  };
}
