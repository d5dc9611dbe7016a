import { FILTERS, type Filter } from "@/lib/model/search/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search/search";
import { countResults } from "./count-results";
import { findFailures } from "./failures";
import { compileFilter, type Sieve } from "./filter/evaluate";
import { treesByFilter } from "./filter/parameters";
import type { CatalogMemory } from "./memory/catalog-memory";
import { currentCatalog } from "./memory/follow-catalog";
import { firstInOrder, orderOf } from "./ordering";
import { scoreText } from "./score-text";
import { parseQuery } from "./text/parse-query";
import { topFacets } from "./top-facets";

/** Callers share it, and must not change it. */
export interface FoundKeys extends Omit<SearchResults, "items" | "relatedTo"> {
  /** The datasets on the page asked for, in order. */
  keys: number[];
  /** For each key, the same dataset's keys in all repositories, its own included. */
  copies: Map<number, { key: number; hasTable: boolean }[]>;
}

/** Searches the public catalog. With `mergeCopies`, a dataset that several repositories list is one result. */
export async function searchKeys(query: SearchQuery, { mergeCopies = false } = {}): Promise<FoundKeys> {
  const catalog = await currentCatalog();
  const { memory } = catalog;
  const question = JSON.stringify({ ...query, lang: undefined, mergeCopies });
  const known = memory.answers.get(question);
  if (known) return known as FoundKeys;

  const { version } = memory;
  const words = query.q?.trim();
  const scores = words ? await scoreText(catalog, parseQuery(words)) : undefined;
  const sieves = new Map<Filter, Sieve>();
  for (const [filter, tree] of treesByFilter(query)) sieves.set(filter, await compileFilter(tree, catalog));
  const found = answer(memory, query, sieves, scores, mergeCopies);

  // If the catalog moved on while the words were looked up, the next search must look again.
  if (memory.version === version) memory.answers.set(question, found);
  return found;
}

function answer(
  memory: CatalogMemory,
  query: SearchQuery,
  sieves: ReadonlyMap<Filter, Sieve>,
  scores: Float32Array | undefined,
  mergeCopies: boolean,
): FoundKeys {
  const { hits, counts, nearMisses } = countResults(
    memory,
    findFailures(memory, sieves, scores),
    mergeCopies,
    scores,
  );
  const needed = query.offset < hits.length ? query.offset + query.limit : 0;
  const keys = firstInOrder(hits, needed, orderOf(memory, query, scores)).slice(query.offset);
  const copiesOf = (key: number): { key: number; hasTable: boolean }[] =>
    memory.duplicates.groupOf(key).map((copy) => ({ key: copy, hasTable: memory.hasTable(copy) }));

  return {
    keys,
    copies: new Map(keys.map((key) => [key, copiesOf(key)])),
    total: hits.length,
    facets: topFacets(memory, counts, query),
    totalWithout: Object.fromEntries(
      [...sieves.keys()].map((filter) => [filter, hits.length + nearMisses[FILTERS.indexOf(filter)]!]),
    ),
  };
}
