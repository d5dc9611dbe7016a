import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { formatNumber } from "@/lib/client/format";
import type { StaffDatasetList, Waiting } from "@/lib/model/review";
import type { Choice, Selection } from "./use-selection";
import { VerdictButtons } from "./verdicts";
import type { Verdict } from "./wording";

interface SelectionBarProps {
  list: StaffDatasetList;
  selection: Selection;
  waiting: Waiting;
  onVerdict: (verdict: Verdict, choice: Choice) => void;
}

export function SelectionBar({ list, selection, waiting, onVerdict }: SelectionBarProps): ReactNode {
  const { choice } = selection;
  const ids = list.items.map(({ id }) => id);
  const total = formatNumber(list.total);
  return (
    <div
      role="group"
      aria-label="Selection"
      className="bg-surface sticky top-0 z-10 flex min-h-13 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2 text-sm"
    >
      <CheckboxField
        hideLabel
        label={`Select these ${ids.length}`}
        checked={ids.length > 0 && ids.every(selection.has)}
        onChange={({ target }) => selection.set(ids, target.checked)}
      />
      <p aria-live="polite" className="font-medium">
        {!choice && `${total} waiting`}
        {choice &&
          (choice.ids
            ? `${formatNumber(choice.count)} selected`
            : `All ${formatNumber(choice.count)} matching selected`)}
      </p>
      {choice?.count === list.total ? (
        <button type="button" className="link" onClick={selection.clear}>
          Clear
        </button>
      ) : (
        <button type="button" className="link" onClick={selection.selectAllMatching}>
          Select all {total} matching
        </button>
      )}
      {choice && (
        <div className="ml-auto flex flex-wrap gap-2">
          <VerdictButtons waiting={waiting} size="sm" onVerdict={(verdict) => onVerdict(verdict, choice)} />
        </div>
      )}
    </div>
  );
}
