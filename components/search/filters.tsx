import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { type Facet, isFlag } from "@/lib/model/search/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search/search";
import { AreaFilter } from "./area-filter";
import { FacetOptions } from "./facet-options";
import { FilterDrawer } from "./filter-drawer";
import { FilterGroup } from "./filter-group";

export function Filters({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  const t = useTranslations();
  function group(facet: Facet): ReactNode {
    // Few people look for what a dataset is not.
    const values = results.facets[facet].filter(
      ({ value, selected }) => !isFlag(facet) || value === "true" || selected,
    );
    const isOnlyDatasets =
      facet === "kind" && values.every(({ value, selected }) => value === "dataset" && !selected);
    return (
      values.length > 0 &&
      !isOnlyDatasets && (
        <FilterGroup title={t(`search.filterTitles.${facet}`)}>
          <FacetOptions facet={facet} values={values} />
        </FilterGroup>
      )
    );
  }

  return (
    <FilterDrawer inUse={Object.keys(results.totalWithout).length}>
      <FilterGroup title={t("search.filterTitles.bbox")}>
        <AreaFilter box={query.bbox} />
      </FilterGroup>
      {group("hasTable")}
      {group("hvd")}
      {group("kind")}
      {group("theme")}
      {group("format")}
      {group("publisher")}
      {group("keyword")}
      <FilterGroup title={t("search.filterTitles.dates")}>
        <div className="flex items-center gap-1.5">
          <TextField
            label={t("search.dates.updatedFrom")}
            hideLabel
            name="from"
            placeholder={t("common.from")}
            defaultValue={query.from}
          />
          <TextField
            label={t("search.dates.updatedTo")}
            hideLabel
            name="to"
            placeholder={t("common.to")}
            defaultValue={query.to}
          />
          <Button type="submit" aria-label={t("search.dates.applyDates")}>
            {t("common.apply")}
          </Button>
        </div>
        <p className="text-muted mt-1.5 text-[0.8125rem]">{t("search.dates.hint")}</p>
      </FilterGroup>
      {group("language")}
      {group("license")}
      {group("repository")}
      {group("protocol")}
      {query.relatedTo && <input type="hidden" name="relatedTo" value={query.relatedTo} />}
      {query.relation?.map((type) => (
        <input key={type} type="hidden" name="relation" value={type} />
      ))}
    </FilterDrawer>
  );
}
