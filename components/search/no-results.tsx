import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { FILTERS } from "@/lib/model/search/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search/search";
import { urlWithout, urlWithoutFilters } from "./search-url";

/** Names each filter whose removal would bring results, and how many. */
export function NoResults({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  const t = useTranslations();
  const { totalWithout } = results;
  const isFiltered = Object.keys(totalWithout).length > 0;
  const remedies = FILTERS.filter((filter) => totalWithout[filter]).map((filter) => (
    <LinkButton key={filter} href={urlWithout(query, filter)} prefetch={false}>
      {t("search.noResults.dropFilter", {
        filter: t(`search.filterTitlesInSentence.${filter}`),
        count: totalWithout[filter] ?? 0,
      })}
    </LinkButton>
  ));
  const startAgain = (
    <LinkButton href={isFiltered ? urlWithoutFilters(query) : "/"} prefetch={false}>
      {isFiltered ? t("common.clearAllFilters") : t("search.noResults.showAllDatasets")}
    </LinkButton>
  );

  return (
    <EmptyState
      icon={SearchX}
      title={t("search.noResults.title")}
      action={remedies.length > 0 ? remedies : startAgain}
    >
      {remedies.length > 0 || !query.q
        ? t("search.noResults.tooFiltered")
        : t("search.noResults.tooManyWords")}
    </EmptyState>
  );
}
