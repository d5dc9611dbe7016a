import { useTranslations } from "next-intl";
import { useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/field";
import {
  formatFilter,
  parseFilter,
  takesValue,
  type FilterOperator,
  type RowFilter,
} from "@/lib/model/table/filter";
import type { Column, ColumnType } from "@/lib/model/table/table";
import { ColumnOptions } from "./column-options";
import { operatorWords } from "./wording";

const INPUTS: Partial<Record<ColumnType, ComponentProps<"input">>> = {
  integer: { type: "number", step: "any" },
  number: { type: "number", step: "any" },
  year: { type: "number" },
  date: { type: "date" },
  time: { type: "time", step: "any" },
  datetime: { type: "datetime-local", step: "any" },
};

function operatorsFor(type?: ColumnType): [FilterOperator, ...FilterOperator[]] {
  if (type === "string") return ["contains", "excludes", "eq", "ne", "starts", "empty", "filled"];
  if (type === "boolean") return ["eq", "empty", "filled"];
  return ["eq", "ne", "gt", "gte", "lt", "lte", "empty", "filled"];
}

function blankFilter(column?: Column): RowFilter {
  const [operator] = operatorsFor(column?.type);
  return { column: column?.name ?? "", operator, value: column?.type === "boolean" ? "true" : "" };
}

interface FilterFormProps {
  columns: Column[];
  initial: string;
  onSave: (filter: string) => void;
  onClose: () => void;
}

export function FilterForm({ columns, initial, onSave, onClose }: FilterFormProps): ReactNode {
  const t = useTranslations();
  const [filter, setFilter] = useState(parseFilter(initial) ?? blankFilter(columns[0]));
  const [opener] = useState(document.activeElement);
  const find = (wanted: string): Column | undefined => columns.find(({ name }) => name === wanted);
  const column = find(filter.column);

  function close(): void {
    if (opener instanceof HTMLElement) opener.focus();
    onClose();
  }

  const value = {
    label: column?.utc ? t("explorer.filter.valueInUtc") : t("explorer.filter.value"),
    value: filter.value,
    onChange: ({ target }: { target: { value: string } }) => setFilter({ ...filter, value: target.value }),
  };
  return (
    <form
      aria-label={t("common.filter")}
      className="bg-sunken grid items-end gap-3 rounded-lg p-3 sm:grid-cols-[1fr_1fr_1fr_auto]"
      onKeyDown={({ key }) => key === "Escape" && close()}
      onSubmit={(event) => {
        event.preventDefault();
        onSave(formatFilter(filter));
        close();
      }}
    >
      <SelectField
        autoFocus
        label={t("explorer.filter.column")}
        value={filter.column}
        onChange={({ target }) => setFilter(blankFilter(find(target.value)))}
      >
        <ColumnOptions columns={columns} />
      </SelectField>
      <SelectField
        label={t("explorer.filter.condition")}
        value={filter.operator}
        onChange={({ target }) => setFilter({ ...filter, operator: target.value as FilterOperator })}
      >
        {[...new Set([...operatorsFor(column?.type), filter.operator])].map((operator) => (
          <option key={operator} value={operator}>
            {operatorWords(t, operator, column)}
          </option>
        ))}
      </SelectField>
      {takesValue(filter.operator) &&
        (column?.type === "boolean" ? (
          <SelectField {...value}>
            <option value="true">{t("explorer.filter.true")}</option>
            <option value="false">{t("explorer.filter.false")}</option>
          </SelectField>
        ) : (
          <TextField required {...(column && INPUTS[column.type])} {...value} />
        ))}
      <div className="flex gap-2 sm:col-start-4">
        <Button type="submit" variant="primary">
          {t("common.apply")}
        </Button>
        <Button onClick={close}>{t("common.cancel")}</Button>
      </div>
    </form>
  );
}
