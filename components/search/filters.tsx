import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import type { Facet } from "@/lib/model/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search";
import { AreaFilter } from "./area-filter";
import { FacetOptions } from "./facet-options";
import { FilterDrawer } from "./filter-drawer";
import { FilterGroup } from "./filter-group";
import { FILTER_TITLES } from "./search-url";

export function Filters({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  function group(facet: Facet): ReactNode {
    // Few people look for datasets that have no table.
    const values = results.facets[facet].filter(
      ({ value, selected }) => facet !== "hasTable" || value === "true" || selected,
    );
    return (
      values.length > 0 && (
        <FilterGroup title={FILTER_TITLES[facet]}>
          <FacetOptions facet={facet} values={values} />
        </FilterGroup>
      )
    );
  }

  return (
    <FilterDrawer inUse={Object.keys(results.totalWithout).length}>
      <FilterGroup title={FILTER_TITLES.bbox}>
        <AreaFilter box={query.bbox} />
      </FilterGroup>
      {group("hasTable")}
      {group("format")}
      {group("publisher")}
      {group("keyword")}
      <FilterGroup title={FILTER_TITLES.dates}>
        <div className="flex items-center gap-1.5">
          <TextField
            label="Updated from"
            hideLabel
            name="from"
            placeholder="From"
            defaultValue={query.from}
          />
          <TextField label="Updated to" hideLabel name="to" placeholder="To" defaultValue={query.to} />
          <Button type="submit" aria-label="Apply dates">
            Apply
          </Button>
        </div>
        <p className="text-muted mt-1.5 text-[0.8125rem]">A year, or a date such as 2024-03-31.</p>
      </FilterGroup>
      {group("license")}
      {group("repository")}
      {group("protocol")}
    </FilterDrawer>
  );
}
