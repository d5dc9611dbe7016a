import { useState } from "react";
import type { Decide, StaffDatasetList } from "@/lib/model/dataset/review";

/** Some datasets, as they were at `asOf`. Without `ids`, all that match the list's filter but those in `except`. */
export interface Choice extends Pick<Decide, "ids" | "except"> {
  asOf: string;
  count: number;
}

export interface Selection {
  choice: Choice | undefined;
  has(id: string): boolean;
  set(ids: string[], isSelected: boolean): void;
  selectAllMatching(): void;
  replace(choice: Choice | undefined): void;
  clear(): void;
}

const toggled = (before: string[], changed: string[], isIn: boolean): string[] =>
  isIn ? [...new Set([...before, ...changed])] : before.filter((id) => !changed.includes(id));

function changedBy(choice: Choice, changed: string[], isSelected: boolean): Choice {
  if (choice.ids) {
    const ids = toggled(choice.ids, changed, isSelected);
    return { ...choice, ids, count: ids.length };
  }
  const { except: before = [], count } = choice;
  const except = toggled(before, changed, !isSelected);
  return { ...choice, except, count: count + before.length - except.length };
}

/** Keeps the `asOf` at which it began, so that a list that reloads meanwhile cannot widen it. */
export function useSelection(list: StaffDatasetList): Selection {
  const [choice, setChoice] = useState<Choice>();
  return {
    choice,
    has: (id) => choice !== undefined && (choice.ids?.includes(id) ?? !choice.except?.includes(id)),
    set(changed, isSelected) {
      const next = changedBy(choice ?? { ids: [], asOf: list.asOf, count: 0 }, changed, isSelected);
      setChoice(next.count > 0 ? next : undefined);
    },
    selectAllMatching: () => setChoice({ asOf: list.asOf, count: list.total }),
    replace: setChoice,
    clear: () => setChoice(undefined),
  };
}
