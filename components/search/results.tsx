import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { Pagination } from "@/components/ui/pagination";
import { plural } from "@/lib/client/format";
import { SORTS } from "@/lib/model/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search";
import { ActiveFilters } from "./active-filters";
import { NoResults } from "./no-results";
import { ResultList } from "./result-list";
import { searchUrl } from "./search-url";

export function Results({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  const { items, total } = results;
  return (
    <section id="results" tabIndex={-1} aria-label="Datasets" className="min-w-0 space-y-4 outline-none">
      <div className="flex items-center justify-between gap-4">
        <h2 aria-live="polite" className="min-w-0 text-lg font-semibold wrap-anywhere">
          {plural(total, "dataset")}
          {query.q && <span className="text-muted font-normal max-sm:sr-only"> for {query.q}</span>}
        </h2>
        <SelectField label="Sort by" hideLabel name="sort" defaultValue={query.sort} className="shrink-0">
          {Object.entries(SORTS).map(([sort, label]) => (
            <option key={sort} value={sort === "relevance" ? "" : sort}>
              {label}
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
