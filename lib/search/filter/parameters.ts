import { type Facet, FILTERS, type Filter, isFlag } from "@/lib/model/search/facets";
import type { SearchFilters } from "@/lib/model/search/search";
import { endOfPeriod } from "@/lib/model/text/dates";
import { allOf, type FilterTree } from "./tree";

export function selectedValues(filters: SearchFilters, facet: Facet): string[] {
  if (!isFlag(facet)) return filters[facet] ?? [];
  return filters[facet] === undefined ? [] : [String(filters[facet])];
}

/** Search's parameters as one tree. */
export function treeOf(filters: SearchFilters): FilterTree {
  const text = filters.q?.trim();
  return allOf([...treesByFilter(filters).values(), ...(text ? [{ op: "words", text } as const] : [])]);
}

/** Each filter in use, apart from the words. */
export function treesByFilter(filters: SearchFilters): Map<Filter, FilterTree> {
  return new Map(
    FILTERS.flatMap((filter) => {
      const tree = treeOfOne(filters, filter);
      return tree ? [[filter, tree]] : [];
    }),
  );
}

function treeOfOne(filters: SearchFilters, filter: Filter): FilterTree | undefined {
  const { from, to, bbox, relatedTo: id, relation } = filters;
  if (filter === "bbox") return bbox && { op: "overlaps", bbox };
  if (filter === "dates") {
    const span = { from: from ? Date.parse(from) : undefined, until: to ? endOfPeriod(to) : undefined };
    return from || to ? { op: "during", field: "modified", ...span } : undefined;
  }
  if (filter === "relatedTo") {
    const types = relation?.length ? relation : undefined;
    return id || types ? { op: "related", types, id } : undefined;
  }

  const values = selectedValues(filters, filter);
  if (values.length === 0) return undefined;
  if (filter !== "keyword") return { op: "is", field: filter, values };
  return allOf(values.map((value) => ({ op: "is", field: filter, values: [value] })));
}
