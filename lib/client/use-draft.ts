import pLimit from "p-limit";
import { useRef, useState } from "react";
import { api, ApiError } from "./api";
import { rebase } from "./rebase";
import { editedFields } from "./use-seen";

export interface Draft<Thing, Values> {
  /** As it was last read or written. */
  saved: Thing;
  /** The same, with what has been typed since. */
  values: Values;
  edit(changes: Partial<Values>): void;
  /** Sends those of these fields that were edited. */
  save(names: (keyof Values)[]): Promise<void>;
  /** Edits and saves in one step. If that fails, the values go back to the saved ones. */
  apply(changes: Partial<Values>): Promise<void>;
  /** For any other write to the thing. `send` gives its etag, and returns it as it then is. */
  write(send: (saved: Thing) => Promise<Thing>): Promise<void>;
}

/**
 * Edits to the thing at `path`, for when `useSeen` is not enough: several forms share it, or it holds lists.
 * After a stale write, the other person's changes are merged into the forms, so saving again keeps them.
 */
export function useDraft<Thing extends { etag: string }, Values extends object>(
  path: string,
  opened: Thing,
  valuesOf: (thing: Thing) => Values,
): Draft<Thing, Values> {
  const [shown, show] = useState({ saved: opened, values: valuesOf(opened) });
  const latest = useRef(shown);
  // Each write needs the etag that the one before it returns.
  const [inTurn] = useState(() => pLimit(1));

  function update(changes: Partial<typeof shown>): void {
    latest.current = { ...latest.current, ...changes };
    show(latest.current);
  }

  function follow(saved: Thing, sent: Partial<Values> = {}): void {
    const base = { ...valuesOf(latest.current.saved), ...sent };
    update({ saved, values: rebase(base, latest.current.values, valuesOf(saved)) });
  }

  async function attempt(request: Promise<Thing>, sent?: Partial<Values>): Promise<void> {
    try {
      follow(await request, sent);
    } catch (error) {
      if (error instanceof ApiError && error.status === 412) follow(await api.get<Thing>(path));
      throw error;
    }
  }

  function save(names: (keyof Values)[]): Promise<void> {
    const { saved, values } = latest.current;
    const chosen = Object.fromEntries(names.map((name) => [name, values[name]])) as Partial<Values>;
    const edits = editedFields(valuesOf(saved), chosen);
    return attempt(api.patch<Thing>(path, edits, saved.etag), edits);
  }

  function edit(changes: Partial<Values>): void {
    update({ values: { ...latest.current.values, ...changes } });
  }

  function discardEdits(error: unknown): never {
    update({ values: valuesOf(latest.current.saved) });
    throw error;
  }

  return {
    ...shown,
    edit,
    apply(changes) {
      edit(changes);
      return inTurn(() => save(Object.keys(changes) as (keyof Values)[]).catch(discardEdits));
    },
    save: (names) => inTurn(save, names),
    write: (send) => inTurn(() => attempt(send(latest.current.saved))),
  };
}

/** A list of ticked boxes, after one of them is clicked. */
export function toggled<Item>(ticked: Item[], item: Item): Item[] {
  return ticked.includes(item) ? ticked.filter((other) => other !== item) : [...ticked, item];
}
