import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import type { StaffDatasetList, Waiting } from "@/lib/model/dataset/review";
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
  const t = useTranslations();
  const { choice } = selection;
  const ids = list.items.map(({ id }) => id);

  return (
    <div
      role="group"
      aria-label={t("approvals.selection.label")}
      className="bg-surface sticky top-0 z-10 flex min-h-13 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2 text-sm"
    >
      <CheckboxField
        hideLabel
        label={t("approvals.selection.selectPage", { count: ids.length })}
        checked={ids.length > 0 && ids.every(selection.has)}
        onChange={({ target }) => selection.set(ids, target.checked)}
      />
      <p aria-live="polite" className="font-medium">
        {!choice &&
          (waiting === "rejected"
            ? t("approvals.selection.rejectedCount", { count: list.total })
            : t("approvals.list.waitingCount", { count: list.total }))}
        {choice &&
          (choice.ids || choice.except?.length
            ? t("staff.selectedCount", { count: choice.count })
            : t("approvals.selection.allSelected", { count: choice.count }))}
      </p>
      {choice?.count !== list.total && (
        <button type="button" className="link" onClick={selection.selectAllMatching}>
          {t("approvals.selection.selectAll", { count: list.total })}
        </button>
      )}
      {choice && (
        <button type="button" className="link" onClick={selection.clear}>
          {t("staff.clear")}
        </button>
      )}
      {choice && (
        <div className="ml-auto flex flex-wrap gap-2">
          <VerdictButtons
            waiting={waiting}
            ticked={choice.count}
            onVerdict={(verdict) => onVerdict(verdict, choice)}
          />
        </div>
      )}
    </div>
  );
}
