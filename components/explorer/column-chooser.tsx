import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField } from "@/components/ui/field";
import type { Column } from "@/lib/model/table/table";
import { titleOf } from "./wording";

interface ColumnChooserProps {
  columns: Column[];
  shown: Column[];
  /** Gets the names with commas between them, or "" for all. */
  onSave: (names: string) => void;
  onClose: () => void;
}

export function ColumnChooser({ columns, shown, onSave, onClose }: ColumnChooserProps): ReactNode {
  const t = useTranslations();
  const [chosen, setChosen] = useState(shown);
  const toggle = (toggled: Column): void =>
    setChosen(columns.filter((column) => chosen.includes(column) !== (column === toggled)));

  function save(): void {
    if (chosen.length === 0) throw new Error(t("explorer.columns.noneChosen"));
    onSave(chosen.length === columns.length ? "" : chosen.map(({ name }) => name).join());
  }

  return (
    <Confirm
      title={t("explorer.columns.title")}
      confirmLabel={t("explorer.columns.submit")}
      onConfirm={save}
      onClose={onClose}
    >
      <div className="flex gap-2">
        <Button size="sm" onClick={() => setChosen(columns)}>
          {t("common.all")}
        </Button>
        <Button size="sm" onClick={() => setChosen([])}>
          {t("common.none")}
        </Button>
      </div>
      <div className="-m-1 grid max-h-[50vh] gap-2.5 overflow-y-auto p-1 wrap-anywhere sm:grid-cols-2">
        {columns.map((column) => (
          <CheckboxField
            key={column.name}
            label={titleOf(column)}
            checked={chosen.includes(column)}
            onChange={() => toggle(column)}
          />
        ))}
      </div>
    </Confirm>
  );
}
