import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { searchUrl } from "@/components/search/search-url";
import { Card } from "@/components/ui/card";
import type { LocalisedTexts } from "@/lib/model/dataset/languages";
import { RichText } from "./rich-text";

interface AboutProps {
  wording: LocalisedTexts;
  html: string | undefined;
  /** The keyword facet knows the original keywords only. A translated one is searched for as a phrase. */
  facetKeywords: string[];
}

export function About({ wording, html, facetKeywords }: AboutProps): ReactNode {
  const t = useTranslations();
  const inFacet = new Set(facetKeywords);
  return (
    <Card>
      <h2 className="sr-only">{t("common.description")}</h2>
      {html ? (
        <RichText html={html} lang={wording.language} className="max-w-3xl" />
      ) : (
        <p className="text-muted">{t("dataset.noDescription")}</p>
      )}
      {wording.keywords.length > 0 && (
        <ul aria-label={t("common.keywords")} className="mt-5 flex flex-wrap gap-1.5">
          {wording.keywords.map((keyword) => (
            <li key={keyword} className="max-w-full">
              <Link
                href={searchUrl(inFacet.has(keyword) ? { keyword: [keyword] } : { q: `"${keyword}"` })}
                prefetch={false}
                className="bg-sunken hover:bg-accent-soft hover:text-accent block truncate rounded-full px-3 py-1 text-[0.8125rem]"
              >
                {keyword}
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
