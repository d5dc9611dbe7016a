"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { withQuery } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import type { SearchHit, Segment } from "@/lib/model/search/search";

const FORMATS_SHOWN = 5;

/** A client component so that the page carries each result's data, and not all of its markup a second time. */
export function ResultList({ hits, lang }: { hits: SearchHit[]; lang: string | undefined }): ReactNode {
  const t = useTranslations();
  return (
    <ol aria-label={t("search.results")} className="divide-y">
      {hits.map((hit) => (
        <Result key={hit.id} hit={hit} href={withQuery(`/datasets/${hit.id}`, { lang })} />
      ))}
    </ol>
  );
}

function Result({ hit, href }: { hit: SearchHit; href: string }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { formats, origins } = hit;
  const byline = [
    hit.publisher,
    hit.modified && t("common.updatedOn", { date: format.period(hit.modified) }),
  ].filter(Boolean);
  return (
    <li className="px-4 py-4 sm:px-6 sm:py-5">
      <h3 lang={hit.language} dir="auto" className="line-clamp-3 text-[1.0625rem] leading-snug wrap-anywhere">
        <Link
          href={href}
          prefetch={false}
          className="text-accent font-semibold underline-offset-2 -outline-offset-2 hover:underline"
        >
          {marked(hit.highlightedTitle)}
        </Link>
      </h3>
      {byline.length > 0 && (
        <p className="text-muted mt-0.5 truncate text-[0.8125rem]">{byline.join(" · ")}</p>
      )}
      {hit.excerpt.length > 0 && (
        <p lang={hit.language} dir="auto" className="mt-2 max-w-3xl text-sm leading-relaxed wrap-anywhere">
          {marked(hit.excerpt)}
        </p>
      )}
      <div className="mt-3 flex flex-wrap items-center gap-1.5">
        {hit.kind !== "dataset" && <Badge tone="accent">{t(`search.kinds.${hit.kind}`)}</Badge>}
        {hit.hasTable && <Badge tone="accent">{t("common.table")}</Badge>}
        {formats.slice(0, FORMATS_SHOWN).map((format) => (
          <Badge key={format}>{format}</Badge>
        ))}
        {formats.length > FORMATS_SHOWN && <Badge>+{formats.length - FORMATS_SHOWN}</Badge>}
        <p className="text-muted w-full text-[0.8125rem] wrap-anywhere sm:ml-auto sm:w-auto">
          {t.rich("search.origins", {
            repositories: () =>
              origins.length === 1
                ? origins[0]?.repositoryName
                : format.allOf(
                    origins.map(({ datasetId, repositoryName }) => (
                      <Link key={datasetId} href={`/datasets/${datasetId}`} prefetch={false} className="link">
                        {repositoryName}
                      </Link>
                    )),
                  ),
          })}
        </p>
      </div>
    </li>
  );
}

function marked(segments: Segment[]): ReactNode {
  return segments.map(({ text, match }, place) => (match ? <mark key={place}>{text}</mark> : text));
}
