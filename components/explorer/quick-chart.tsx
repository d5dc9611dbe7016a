import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField } from "@/components/ui/field";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { plural } from "@/lib/client/format";
import type { Column } from "@/lib/model/table";
import type { Distribution } from "@/lib/model/table-query";
import { ColumnOptions } from "./column-options";
import { GroupChart } from "./group-chart";
import { useTable } from "./use-table";
import type { ViewProps } from "./use-view";
import { formatMeasure, isNumeric, titleOf } from "./wording";

const MEASURES = new Map([
  ["count", "Number of rows"],
  ["sum", "Total"],
  ["avg", "Average"],
  ["min", "Lowest"],
  ["max", "Highest"],
]);

export function QuickChart({
  tableId,
  columns,
  view,
  onChange,
}: ViewProps & { tableId: string; columns: Column[] }): ReactNode {
  const numbers = columns.filter(isNumeric);
  const by =
    columns.find(({ name }) => name === view.by) ??
    columns.find(({ type }) => ["date", "datetime", "year"].includes(type)) ??
    columns[0];
  const measure = numbers.length > 0 && MEASURES.has(view.measure) ? view.measure : "count";
  const of = measure === "count" ? undefined : (numbers.find(({ name }) => name === view.of) ?? numbers[0]);

  const chart = useTable<Distribution>(tableId, "chart", {
    q: view.q,
    filter: view.filter,
    by: by?.name,
    measure,
    of: of?.name,
  });
  const valueTitle = `${MEASURES.get(measure)}${of ? ` ${titleOf(of)}` : ""}`;
  const groupTitle = by ? titleOf(by) : "";

  return (
    <div className="space-y-4">
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField
          label="Group by"
          value={by?.name}
          onChange={({ target }) => onChange({ by: target.value })}
        >
          <ColumnOptions columns={columns} />
        </SelectField>
        <SelectField
          label="Measure"
          value={measure}
          disabled={numbers.length === 0}
          onChange={({ target }) => onChange({ measure: target.value })}
        >
          {[...MEASURES].map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </SelectField>
        {of && (
          <SelectField
            label="Of column"
            value={of.name}
            onChange={({ target }) => onChange({ of: target.value })}
          >
            <ColumnOptions columns={numbers} />
          </SelectField>
        )}
      </div>

      <Loaded query={chart}>
        {({ kind, groups, omitted }) =>
          groups.length === 0 ? (
            <EmptyState title={`${groupTitle} is empty in these rows`} />
          ) : (
            <figure aria-busy={chart.isPlaceholderData} className="space-y-3 aria-busy:animate-pulse">
              <figcaption className="text-sm font-medium wrap-anywhere">
                {valueTitle} by {groupTitle}
                {omitted > 0 && (
                  <span className="text-muted font-normal">
                    {" "}
                    (the {groups.length} highest, leaving out {plural(omitted, "other")})
                  </span>
                )}
              </figcaption>
              <GroupChart groups={groups} valueTitle={valueTitle} isHorizontal={kind === "values"} />
              <Disclosure summary="The chart's figures">
                <Table
                  label={`${valueTitle} by ${groupTitle}`}
                  rows={groups}
                  rowKey={(group) => groups.indexOf(group)}
                  columns={[
                    { header: groupTitle, cell: ({ label }) => label },
                    { header: valueTitle, cell: ({ value }) => formatMeasure(value), numeric: true },
                  ]}
                />
              </Disclosure>
            </figure>
          )
        }
      </Loaded>
    </div>
  );
}
