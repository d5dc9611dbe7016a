import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { Pagination } from "@/components/ui/pagination";
import { SORTS } from "@/lib/model/search/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search/search";
import { ActiveFilters } from "./active-filters";
import { NoResults } from "./no-results";
import { ResultList } from "./result-list";
import { searchUrl } from "./search-url";

export function Results({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  const t = useTranslations();
  const { items, total } = results;
  return (
    <section
      id="results"
      tabIndex={-1}
      aria-label={t("common.datasets")}
      className="min-w-0 space-y-4 outline-none"
    >
      <div className="flex items-center justify-between gap-4">
        <h2 aria-live="polite" className="min-w-0 text-lg font-semibold wrap-anywhere">
          {query.q
            ? t.rich("search.countFor", {
                count: total,
                words: query.q,
                quiet: (words) => <span className="text-muted font-normal max-sm:sr-only">{words}</span>,
              })
            : t("search.count", { count: total })}
        </h2>
        <SelectField
          label={t("common.sortBy")}
          hideLabel
          name="sort"
          defaultValue={query.sort}
          className="shrink-0"
        >
          {SORTS.map((sort) => (
            <option key={sort} value={sort === "relevance" ? "" : sort}>
              {t(`search.sorts.${sort}`)}
            </option>
          ))}
        </SelectField>
      </div>
      <ActiveFilters query={query} results={results} />
      <Card flush className="transition-opacity group-data-loading/search:opacity-60">
        {total === 0 && <NoResults query={query} results={results} />}
        {items.length > 0 && <ResultList hits={items} lang={query.lang} />}
        {total > 0 && (
          <Pagination
            total={total}
            limit={query.limit}
            offset={query.offset}
            href={(offset) => searchUrl(query, { offset })}
          />
        )}
      </Card>
    </section>
  );
}
