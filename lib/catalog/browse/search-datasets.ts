import type { Actor } from "@/lib/model/account/actor";
import { chooseTexts, preferredLanguages, textsByLanguage } from "@/lib/model/dataset/languages";
import type { SearchQuery, SearchResults } from "@/lib/model/search/search";
import { cleanText } from "@/lib/model/text/clean-text";
import { searchKeys } from "@/lib/search/search-keys";
import { parseQuery } from "@/lib/search/text/parse-query";
import { readPublicDatasets } from "../public-datasets";
import { labelFacets } from "./label-facets";
import { describeHit, originOf } from "./search-hit";

/** Staff find what visitors find: unpublished datasets are listed under review. */
export async function searchDatasets(_actor: Actor, query: SearchQuery): Promise<SearchResults> {
  const { keys, copies, total, facets, totalWithout } = await searchKeys(query, { mergeCopies: true });
  const read = await readPublicDatasets({ keys: [...copies.values()].flat().map(({ key }) => key) });
  const datasets = new Map(read.map((dataset) => [dataset.key, dataset]));
  const { phrases } = parseQuery(query.q ?? "");
  const languages = preferredLanguages(query.lang);

  const items = keys.flatMap((key) => {
    const dataset = datasets.get(key);
    // It was withdrawn a moment ago.
    if (!dataset) return [];
    const group = copies.get(key) ?? [];
    const others = group.flatMap((copy) => (copy.key !== key && datasets.get(copy.key)) || []);
    return {
      ...describeHit(dataset, phrases, languages),
      hasTable: group.some(({ hasTable }) => hasTable),
      origins: [dataset, ...others].map(originOf),
    };
  });

  const [target] = await readPublicDatasets({
    ids: query.relatedTo ? [cleanText(query.relatedTo) ?? ""] : [],
  });
  const relatedTo = target && chooseTexts(textsByLanguage(target.document), languages).title;
  return { items, total, facets: await labelFacets(facets), relatedTo, totalWithout };
}
