import type { Metadata } from "next";
import { headers } from "next/headers";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { EmptyCatalog } from "@/components/search/empty-catalog";
import { Filters } from "@/components/search/filters";
import { Results } from "@/components/search/results";
import { SearchForm } from "@/components/search/search-form";
import { SearchHeader } from "@/components/search/search-header";
import { atomUrl } from "@/components/search/search-url";
import { Notice } from "@/components/ui/notice";
import { pageActor } from "@/lib/api/page-actor";
import { searchDatasets } from "@/lib/catalog/browse/search-datasets";
import type { Translate } from "@/lib/client/translate";
import { SearchQuery } from "@/lib/model/search/search";
import { siteSettings } from "@/lib/site/settings";

type Parameters = Record<string, string | string[] | undefined>;

interface Props {
  searchParams: Promise<Parameters>;
}

/** A mistyped filter is left out and named, and the rest of the search still runs. */
function readQuery(
  t: Translate,
  { limit, facetLimit, ...parameters }: Parameters,
): {
  query: SearchQuery;
  problems: string[];
} {
  const { data, error } = SearchQuery.safeParse(parameters);
  if (data) return { query: data, problems: [] };
  const sound = Object.entries(parameters).filter(([name]) =>
    error.issues.every(({ path }) => path[0] !== name),
  );
  return {
    query: SearchQuery.parse(Object.fromEntries(sound)),
    problems: error.issues.map(({ path, message }) =>
      t("search.parameterLeftOut", { name: String(path[0]), reason: message }),
    ),
  };
}

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  const t = await getTranslations();
  const { query } = readQuery(t, await searchParams);
  return {
    title: query.q ? t("search.titleFor", { words: query.q }) : t("common.datasets"),
    alternates: { types: { "application/atom+xml": atomUrl(query) } },
  };
}

export default async function SearchPage({ searchParams }: Props): Promise<ReactNode> {
  const t = await getTranslations();
  const { query, problems } = readQuery(t, await searchParams);
  const lang = query.lang ?? (await headers()).get("accept-language") ?? undefined;
  const [actor, site] = await Promise.all([pageActor(), siteSettings()]);
  const results = await searchDatasets(actor, { ...query, lang });
  const isBrowsing = !query.q && Object.keys(results.totalWithout).length === 0;

  return (
    <SearchForm>
      <SearchHeader
        title={site.catalogTitle}
        introduction={query.q || query.offset ? undefined : site.catalogDescription}
        words={query.q}
      />
      {query.lang && <input type="hidden" name="lang" value={query.lang} />}
      {problems.map((problem) => (
        <Notice key={problem} tone="warning" className="mb-6">
          {problem}
        </Notice>
      ))}
      {isBrowsing && results.total === 0 ? (
        <EmptyCatalog actor={actor} />
      ) : (
        <div className="grid gap-x-10 gap-y-5 lg:grid-cols-[16.5rem_1fr]">
          <a href="#results" className="link sr-only col-span-full focus:not-sr-only">
            {t("search.skipToResults")}
          </a>
          <Filters query={query} results={results} />
          <Results query={query} results={results} />
        </div>
      )}
    </SearchForm>
  );
}
