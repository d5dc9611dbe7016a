import clsx from "clsx";
import { Search } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

interface SearchHeaderProps {
  title: string;
  /** Shown until a search begins, when the results need the room. */
  introduction: string | undefined;
  words: string | undefined;
}

export function SearchHeader({ title, introduction, words }: SearchHeaderProps): ReactNode {
  const t = useTranslations();
  return (
    <div className={clsx(introduction ? "mx-auto max-w-3xl pt-2 pb-8 text-center sm:pt-8 sm:pb-12" : "pb-6")}>
      <h1
        className={
          introduction
            ? "text-3xl font-semibold tracking-tight text-balance wrap-anywhere sm:text-4xl"
            : "sr-only"
        }
      >
        {title}
      </h1>
      {introduction && <p className="text-muted mt-3 mb-6 text-pretty sm:text-lg">{introduction}</p>}
      <div role="search" className="relative">
        <Search className="text-muted pointer-events-none absolute top-1/2 left-4 size-5 -translate-y-1/2" />
        <input
          type="search"
          name="q"
          defaultValue={words}
          maxLength={1000}
          aria-label={t("search.searchDatasets")}
          placeholder={t("search.searchDatasets")}
          className="border-line-strong bg-surface shadow-card h-13 w-full rounded-xl border pr-26 pl-12 text-base"
        />
        <button
          type="submit"
          className="bg-accent text-on-accent hover:bg-accent-hover absolute inset-y-1.5 right-1.5 rounded-lg px-5 text-sm font-semibold transition-colors"
        >
          {t("common.search")}
        </button>
      </div>
    </div>
  );
}
