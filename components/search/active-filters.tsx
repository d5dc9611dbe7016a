import { X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatRange } from "@/lib/client/format-period";
import { FACETS, type Filter } from "@/lib/model/facets";
import { describeBox } from "@/lib/model/map-view";
import type { SearchQuery, SearchResults } from "@/lib/model/search";
import { FILTER_TITLES, searchUrl, urlWithout, urlWithoutFilters } from "./search-url";

interface Chip {
  filter: Filter;
  label: string;
  /** The same search without it. */
  href: string;
}

function chipsOf(query: SearchQuery, { facets }: SearchResults): Chip[] {
  const chips: Chip[] = [];
  const add = (filter: Filter, label: string | undefined, href = urlWithout(query, filter)): void => {
    if (label) chips.push({ filter, label, href });
  };
  for (const facet of FACETS) {
    for (const { value, label } of facets[facet].filter(({ selected }) => selected)) {
      const others = facet === "hasTable" ? undefined : query[facet]?.filter((other) => other !== value);
      add(facet, label, searchUrl(query, { [facet]: others }));
    }
  }
  add("dates", formatRange(query.from, query.to));
  add("bbox", query.bbox && describeBox(query.bbox));
  return chips;
}

export function ActiveFilters({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  const chips = chipsOf(query, results);
  if (chips.length === 0) return null;
  return (
    <ul aria-label="Filters in use" className="flex flex-wrap items-center gap-2 text-sm">
      {chips.map(({ filter, label, href }) => (
        <li key={`${filter} ${label} ${href}`} className="max-w-full">
          <Link
            href={href}
            prefetch={false}
            scroll={false}
            className="bg-accent-soft text-accent hover:border-accent flex items-center gap-1.5 rounded-full border border-transparent py-1 pr-2 pl-3"
          >
            <span className="sr-only">Remove filter </span>
            <span className="truncate">
              {filter !== "hasTable" && `${FILTER_TITLES[filter]}: `}
              <span className="font-semibold">{label}</span>
            </span>
            <X className="size-3.5 shrink-0" />
          </Link>
        </li>
      ))}
      {chips.length > 1 && (
        <li>
          <Link href={urlWithoutFilters(query)} prefetch={false} className="link px-1">
            Clear all
          </Link>
        </li>
      )}
    </ul>
  );
}
