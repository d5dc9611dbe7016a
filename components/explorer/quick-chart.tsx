import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField } from "@/components/ui/field";
import { Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { useFormat } from "@/lib/client/format";
import type { Distribution } from "@/lib/model/table/query";
import type { Column } from "@/lib/model/table/table";
import { ColumnOptions } from "./column-options";
import { GroupChart } from "./group-chart";
import { useTable } from "./use-table";
import type { ViewProps } from "./use-view";
import { isNumeric, titleOf } from "./wording";

const MEASURES = ["count", "sum", "avg", "min", "max"] as const;

export function QuickChart({
  tableId,
  columns,
  view,
  onChange,
}: ViewProps & { tableId: string; columns: Column[] }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const numbers = columns.filter(isNumeric);
  const by =
    columns.find(({ name }) => name === view.by) ??
    columns.find(({ type }) => ["date", "datetime", "year"].includes(type)) ??
    columns[0];
  const measure = (numbers.length > 0 && MEASURES.find((one) => one === view.measure)) || "count";
  const of = measure === "count" ? undefined : (numbers.find(({ name }) => name === view.of) ?? numbers[0]);

  const chart = useTable<Distribution>(tableId, "chart", {
    q: view.q,
    filter: view.filter,
    by: by?.name,
    measure,
    of: of?.name,
  });
  const valueTitle = t(`explorer.chart.valueTitles.${measure}`, { column: of ? titleOf(of) : "" });
  const groupTitle = by ? titleOf(by) : "";

  return (
    <div className="space-y-4">
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField
          label={t("explorer.chart.groupBy")}
          value={by?.name}
          onChange={({ target }) => onChange({ by: target.value })}
        >
          <ColumnOptions columns={columns} />
        </SelectField>
        <SelectField
          label={t("explorer.chart.measure")}
          value={measure}
          disabled={numbers.length === 0}
          onChange={({ target }) => onChange({ measure: target.value })}
        >
          {MEASURES.map((value) => (
            <option key={value} value={value}>
              {t(`explorer.chart.measures.${value}`)}
            </option>
          ))}
        </SelectField>
        {of && (
          <SelectField
            label={t("explorer.chart.ofColumn")}
            value={of.name}
            onChange={({ target }) => onChange({ of: target.value })}
          >
            <ColumnOptions columns={numbers} />
          </SelectField>
        )}
      </div>

      <Loaded query={chart}>
        {({ kind, groups, omitted }) => (
          <figure aria-busy={chart.isPlaceholderData} className="space-y-3 aria-busy:animate-pulse">
            <figcaption className="text-sm font-medium wrap-anywhere">
              {t("explorer.chart.title", { value: valueTitle, group: groupTitle })}
              {omitted > 0 && (
                <span className="text-muted font-normal">
                  {" "}
                  {t("explorer.chart.omitted", {
                    shown: groups.filter(({ empty }) => !empty).length,
                    omitted,
                  })}
                </span>
              )}
            </figcaption>
            <GroupChart groups={groups} valueTitle={valueTitle} isHorizontal={kind === "values"} />
            <Disclosure summary={t("explorer.chart.figures")}>
              <Table
                label={t("explorer.chart.title", { value: valueTitle, group: groupTitle })}
                rows={groups}
                rowKey={(group) => groups.indexOf(group)}
                columns={[
                  { header: groupTitle, cell: ({ label }) => label },
                  { header: valueTitle, cell: ({ value }) => format.measure(value), numeric: true },
                ]}
              />
            </Disclosure>
          </figure>
        )}
      </Loaded>
    </div>
  );
}
