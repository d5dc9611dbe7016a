import { useSearchParams } from "next/navigation";

type Widened<Value> = Value extends number ? number : string;
type State<Defaults> = { [Name in keyof Defaults]: Widened<Defaults[Name]> };

/**
 * Filters, sort and page, kept in the URL without a trip to the server. A value equal to its default is
 * left out, and any change that does not name `offset` returns to the first page.
 */
export function useUrlState<Defaults extends Record<string, string | number>>(
  defaults: Defaults,
): [State<Defaults>, (changes: Partial<State<Defaults>>) => void] {
  const parameters = useSearchParams();

  const entries = Object.entries(defaults).map(([name, fallback]) => {
    const text = parameters.get(name);
    if (text === null) return [name, fallback];
    if (typeof fallback === "string") return [name, text];
    return [name, /^\d{1,9}$/.test(text) ? Number(text) : fallback];
  });

  function update(changes: Partial<State<Defaults>>): void {
    const url = new URL(window.location.href);
    url.searchParams.delete("offset");
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === defaults[name]) url.searchParams.delete(name);
      else url.searchParams.set(name, String(value));
    }
    window.history.pushState(null, "", url);
  }

  return [Object.fromEntries(entries) as State<Defaults>, update];
}
