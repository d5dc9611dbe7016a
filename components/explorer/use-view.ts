import { useSearchParams } from "next/navigation";
import { useUrlState } from "@/lib/client/use-url-state";

const DEFAULTS = { q: "", sort: "", columns: "", offset: 0, show: "rows", by: "", measure: "count", of: "" };

/** What the explorer shows. The page's URL and the API use the same names for it. */
export type View = typeof DEFAULTS & { filter: string[] };

export interface ViewProps {
  view: View;
  onChange: (changes: Partial<View>) => void;
}

export function useView(): ViewProps {
  const [state, update] = useUrlState(DEFAULTS);
  const view = { ...state, filter: useSearchParams().getAll("filter") };

  function onChange({ filter, ...changes }: Partial<View>): void {
    update(changes);
    if (!filter) return;
    const url = new URL(window.location.href);
    url.searchParams.delete("filter");
    for (const one of new Set(filter)) url.searchParams.append("filter", one);
    window.history.replaceState(null, "", url);
  }
  return { view, onChange };
}
