import { useState } from "react";
import type { Seen } from "./api";

/**
 * Holds the etag at which a form was opened. The page may load newer data behind the form, but its user has
 * not seen that, so only the reply to their own write moves it on.
 */
export function useSeen(opened: string): Seen {
  const [seen] = useState((): Seen => {
    let etag = opened;
    return { etag: () => etag, advance: (next) => void (etag = next) };
  });
  return seen;
}

/** What a form's user changed. Sending no more than that leaves a colleague's changes to other fields alone. */
export function editedFields<Values extends object>(opened: Partial<Values>, now: Values): Partial<Values> {
  const edited = Object.entries(now).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(opened[name as keyof Values]),
  );
  return Object.fromEntries(edited) as Partial<Values>;
}
