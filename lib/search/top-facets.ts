import { FACETS, type Facet } from "@/lib/model/search/facets";
import type { FacetValue, SearchQuery } from "@/lib/model/search/search";
import { selectedValues } from "./filter/parameters";
import type { CatalogMemory } from "./memory/catalog-memory";
import { compareText, firstInOrder } from "./ordering";

const USUAL_LIMIT = 30;

/** Each facet's commonest values, and the chosen ones however rare they are. */
export function topFacets(
  memory: CatalogMemory,
  counts: Int32Array,
  query: SearchQuery,
): Record<Facet, FacetValue[]> {
  const { labels, facets } = memory.values;
  const present = FACETS.map((): number[] => []);
  for (let number = 0; number < counts.length; number++) {
    if (counts[number]) present[facets[number]!]?.push(number);
  }

  function valuesOf(facet: Facet, numbers: number[]): FacetValue[] {
    function labelOf(number: number): string {
      const value = labels[number]!;
      if (facet === "theme") return memory.values.wordingOf(number) ?? value;
      return (facet === "repository" && memory.repositories.get(value)?.name) || value;
    }
    const commonest = firstInOrder(
      numbers,
      query.facetLimit ?? USUAL_LIMIT,
      (a, b) => counts[b]! - counts[a]! || compareText(labelOf(a), labelOf(b)),
    );

    const values = new Map<string, FacetValue>();
    const add = (value: string, selected: boolean): void => {
      const number = memory.values.find(facet, value);
      // A value that no public dataset has is only echoed: its spelling or its name is not for visitors.
      const label = number === undefined || memory.values.totals[number] === 0 ? value : labelOf(number);
      values.set(value.toLowerCase(), { value, label, count: counts[number ?? -1] ?? 0, selected });
    };
    for (const number of commonest) add(labels[number]!, false);
    for (const value of selectedValues(query, facet)) add(value, true);
    return [...values.values()];
  }

  return Object.fromEntries(
    FACETS.map((facet, place) => [facet, valuesOf(facet, present[place]!)]),
  ) as Record<Facet, FacetValue[]>;
}
