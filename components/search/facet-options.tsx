"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useFormat } from "@/lib/client/format";
import type { Facet } from "@/lib/model/search/facets";
import type { FacetValue } from "@/lib/model/search/search";

const SHOWN_AT_FIRST = 6;

/** The commonest values and the chosen ones. The rest are drawn only when asked for. */
export function FacetOptions({ facet, values }: { facet: Facet; values: FacetValue[] }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const [showsAll, setShowsAll] = useState(false);
  const few = values.filter(({ selected }, place) => selected || place < SHOWN_AT_FIRST);
  return (
    <>
      {(showsAll ? values : few).map(({ value, label, count, selected }) => (
        <label
          key={value}
          className="hover:bg-sunken -mx-2 flex cursor-pointer items-start gap-2.5 rounded-md px-2 py-1 text-sm has-checked:font-medium"
        >
          <input
            type="checkbox"
            name={facet}
            value={value}
            defaultChecked={selected}
            className="mt-0.5 size-4 shrink-0"
          />
          <span className="line-clamp-2 min-w-0 grow wrap-anywhere">{label}</span>{" "}
          <span className="text-muted text-xs leading-5 tabular-nums">{format.number(count)}</span>
        </label>
      ))}
      {few.length < values.length && (
        <button
          type="button"
          aria-expanded={showsAll}
          className="text-accent py-1 text-[0.8125rem] font-medium hover:underline"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? t("search.showFewer") : t("search.showMore", { count: values.length - few.length })}
        </button>
      )}
    </>
  );
}
