import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { plural } from "@/lib/client/format";
import { FILTERS } from "@/lib/model/facets";
import type { SearchQuery, SearchResults } from "@/lib/model/search";
import { FILTER_TITLES, urlWithout, urlWithoutFilters } from "./search-url";

/** Names each filter whose removal would bring results, and how many. */
export function NoResults({ query, results }: { query: SearchQuery; results: SearchResults }): ReactNode {
  const { totalWithout } = results;
  const isFiltered = Object.keys(totalWithout).length > 0;
  const remedies = FILTERS.filter((filter) => totalWithout[filter]).map((filter) => (
    <LinkButton key={filter} href={urlWithout(query, filter)} prefetch={false}>
      Drop the {FILTER_TITLES[filter].toLowerCase()} filter ({plural(totalWithout[filter] ?? 0, "dataset")})
    </LinkButton>
  ));
  const startAgain = (
    <LinkButton href={isFiltered ? urlWithoutFilters(query) : "/"} prefetch={false}>
      {isFiltered ? "Clear all filters" : "Show all datasets"}
    </LinkButton>
  );

  return (
    <EmptyState icon={SearchX} title="No datasets match" action={remedies.length > 0 ? remedies : startAgain}>
      {remedies.length > 0 || !query.q
        ? "The filters leave nothing to show."
        : "A dataset has to hold every word. Check the spelling, or try fewer or more general words."}
    </EmptyState>
  );
}
