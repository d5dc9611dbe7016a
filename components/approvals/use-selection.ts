import { useState } from "react";
import type { Decide, StaffDatasetList } from "@/lib/model/review";

/** Some datasets, as they were at `asOf`. Without `ids`, all that match the list's filter. */
export interface Choice extends Pick<Decide, "ids"> {
  asOf: string;
  count: number;
}

export interface Selection {
  choice: Choice | undefined;
  has(id: string): boolean;
  set(ids: string[], isSelected: boolean): void;
  selectAllMatching(): void;
  clear(): void;
}

/** Keeps the `asOf` at which it began, so that a list that reloads meanwhile cannot widen it. */
export function useSelection(list: StaffDatasetList): Selection {
  const [choice, setChoice] = useState<Choice>();
  return {
    choice,
    has: (id) => choice !== undefined && (choice.ids?.includes(id) ?? true),
    set(changed, isSelected) {
      const before = choice ? (choice.ids ?? list.items.map(({ id }) => id)) : [];
      const ids = isSelected
        ? [...new Set([...before, ...changed])]
        : before.filter((id) => !changed.includes(id));
      setChoice(ids.length > 0 ? { ids, asOf: choice?.asOf ?? list.asOf, count: ids.length } : undefined);
    },
    selectAllMatching: () => setChoice({ asOf: list.asOf, count: list.total }),
    clear: () => setChoice(undefined),
  };
}
