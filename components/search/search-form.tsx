"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef, useTransition } from "react";

/**
 * A plain GET form, which works before any script has loaded. With scripts, a ticked box or a chosen
 * order applies at once, and the page keeps its scroll position and focus.
 */
export function SearchForm({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const parameters = useSearchParams();
  const form = useRef<HTMLFormElement>(null);
  const shown = useRef(parameters);
  const [isLoading, startLoading] = useTransition();

  // The Back button and the filter chips change the address without touching the fields.
  useEffect(() => {
    if (shown.current === parameters) return;
    shown.current = parameters;
    for (const field of form.current?.querySelectorAll<HTMLInputElement>("[name]:not([type=hidden])") ?? []) {
      if (field.type === "checkbox") field.checked = parameters.getAll(field.name).includes(field.value);
      else field.value = parameters.get(field.name) ?? "";
    }
  }, [parameters]);

  function search(fields: HTMLFormElement): void {
    const filled = [...new FormData(fields)].flatMap(([name, value]) =>
      value ? [[name, String(value)]] : [],
    );
    const query = new URLSearchParams(filled).toString();
    startLoading(() => router.push(query ? `/?${query}` : "/", { scroll: false }));
  }

  // On a slow connection, a box may have been ticked before this script arrived.
  useEffect(() => {
    if (form.current?.querySelector("[type=checkbox]:checked:not([checked])")) form.current.requestSubmit();
  }, []);

  return (
    <form
      ref={form}
      action="/"
      // On Back, the browser would otherwise restore the very choice that led away.
      autoComplete="off"
      data-loading={isLoading || undefined}
      className="group/search"
      onSubmit={(event) => {
        event.preventDefault();
        search(event.currentTarget);
      }}
      onChange={({ target, currentTarget }) => {
        // eslint-disable-next-line messages/no-bare-text -- a selector
        if (target.matches("select, [type=checkbox]")) search(currentTarget);
      }}
    >
      {children}
    </form>
  );
}
