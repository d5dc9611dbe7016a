import { X } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useFormat, type Format } from "@/lib/client/format";
import type { Translate } from "@/lib/client/translate";
import { FACETS, type Filter, isFlag } from "@/lib/model/search/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search/search";
import { searchUrl, urlWithout, urlWithoutFilters } from "./search-url";

interface Chip {
  filter: Filter;
  label: string;
  /** The same search without it. */
  href: string;
}

function chipsOf(t: Translate, format: Format, query: SearchQuery, results: SearchResults): Chip[] {
  const { facets, totalWithout } = results;
  const chips: Chip[] = [];
  const add = (filter: Filter, label: string | undefined, href = urlWithout(query, filter)): void => {
    if (label) chips.push({ filter, label, href });
  };
  for (const facet of FACETS) {
    for (const { value, label } of facets[facet].filter(({ selected }) => selected)) {
      const others = isFlag(facet) ? undefined : query[facet]?.filter((other) => other !== value);
      add(facet, label, searchUrl(query, { [facet]: others }));
    }
  }
  add("dates", format.range(query.from, query.to));
  add("bbox", query.bbox && format.box(query.bbox));
  if ("relatedTo" in totalWithout)
    add("relatedTo", results.relatedTo ?? query.relatedTo ?? t("search.anyDataset"));
  return chips;
}

export function ActiveFilters({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const chips = chipsOf(t, format, query, results);
  if (chips.length === 0) return null;
  const titleOf = (filter: Filter): string =>
    filter === "relatedTo" && query.relation?.length
      ? t("search.relationChip", { relation: query.relation.join() })
      : t(`search.filterTitles.${filter}`);
  return (
    <ul aria-label={t("search.filtersInUse")} className="flex flex-wrap items-center gap-2 text-sm">
      {chips.map(({ filter, label, href }) => (
        <li key={`${filter} ${label} ${href}`} className="max-w-full">
          <Link
            href={href}
            prefetch={false}
            scroll={false}
            className="bg-accent-soft text-accent hover:border-accent flex items-center gap-1.5 rounded-full border border-transparent py-1 pr-2 pl-3"
          >
            <span className="sr-only">{t("search.removeFilter")} </span>
            <span className="truncate">
              {!isFlag(filter) && `${titleOf(filter)}: `}
              <span className="font-semibold">{label}</span>
            </span>
            <X className="size-3.5 shrink-0" />
          </Link>
        </li>
      ))}
      {chips.length > 1 && (
        <li>
          <Link href={urlWithoutFilters(query)} prefetch={false} className="link px-1">
            {t("common.clearAll")}
          </Link>
        </li>
      )}
    </ul>
  );
}
