import clsx from "clsx";
import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import type { Cell } from "@/lib/model/table/query";
import type { Column } from "@/lib/model/table/table";
import { truncate } from "@/lib/model/text/clean-text";
import type { ViewProps } from "./use-view";
import { cellText, isNumeric, titleOf } from "./wording";

const LONG_TEXT = 160;

interface RowGridProps extends ViewProps {
  columns: Column[];
  rows: Record<string, Cell>[];
  isStale: boolean;
}

/** A table whose header stays in view. On a phone each row becomes a card of labelled values. */
export function RowGrid({ columns, rows, isStale, view, onChange }: RowGridProps): ReactNode {
  const t = useTranslations();
  const onSort = (sort: string): void => onChange({ sort });
  const decimals = new Map(columns.map((column) => [column, sharedDecimals(column, rows)]));
  return (
    <>
      <SelectField
        label={t("common.sortBy")}
        className="md:hidden"
        value={view.sort}
        onChange={({ target }) => onSort(target.value)}
      >
        <option value="">{t("explorer.grid.fileOrder")}</option>
        {columns.flatMap((column) =>
          ["", "-"].map((sign) => (
            <option key={sign + column.name} value={sign + column.name}>
              {t(sign ? "explorer.grid.descending" : "explorer.grid.ascending", { column: titleOf(column) })}
            </option>
          )),
        )}
      </SelectField>

      {/* The key returns the scroll to the top for each new page. */}
      <div
        key={view.offset}
        role="region"
        aria-label={t("common.rows")}
        tabIndex={0}
        className="relative md:max-h-[36rem] md:overflow-auto md:rounded-lg md:border"
      >
        <table
          aria-busy={isStale}
          className="w-full border-separate border-spacing-0 text-left text-sm max-md:block"
        >
          <thead className="bg-sunken sticky top-0 z-10 max-md:hidden">
            <tr>
              {columns.map((column) => (
                <Header key={column.name} column={column} sort={view.sort} onSort={onSort} />
              ))}
            </tr>
          </thead>
          <tbody className="max-md:block max-md:space-y-3">
            {rows.map((row, index) => (
              <tr
                key={index}
                className="md:hover:bg-sunken group max-md:block max-md:rounded-lg max-md:border max-md:py-2"
              >
                {columns.map((column) => (
                  <td
                    key={column.name}
                    data-label={titleOf(column)}
                    className={clsx(
                      "before:text-muted grid-cols-[38%_1fr] gap-3 px-3 py-1 align-top max-md:grid max-md:wrap-anywhere max-md:before:content-[attr(data-label)] md:border-b md:py-2 md:group-last:border-b-0",
                      column.type !== "string" && "tabular-nums",
                      isNumeric(column) && "md:text-right",
                    )}
                  >
                    <Value cell={row[column.name]} column={column} decimals={decimals.get(column)} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Header({
  column,
  sort,
  onSort,
}: {
  column: Column;
  sort: string;
  onSort: (sort: string) => void;
}): ReactNode {
  const t = useTranslations();
  const { name, description, type } = column;
  const [first] = sort.split(",");
  const [direction, Icon, next] =
    first === name
      ? (["ascending", ArrowUp, `-${name}`] as const)
      : first === `-${name}`
        ? (["descending", ArrowDown, ""] as const)
        : ([undefined, ChevronsUpDown, name] as const);

  return (
    <th scope="col" aria-sort={direction} className="border-b p-0 align-bottom">
      <button
        type="button"
        title={description ?? titleOf(column)}
        className={clsx(
          "hover:text-accent flex w-full flex-col px-3 py-2 -outline-offset-2",
          isNumeric(column) ? "items-end" : "items-start",
        )}
        onClick={() => onSort(next)}
      >
        <span
          className={clsx("flex items-center gap-1 font-semibold", isNumeric(column) && "flex-row-reverse")}
        >
          <span className="max-w-56 truncate">{titleOf(column)}</span>
          <Icon className={clsx("size-3.5 shrink-0", direction ? "text-accent" : "text-muted")} />
        </span>
        <span className="text-muted text-xs font-normal whitespace-nowrap">
          {t(`terms.columnTypes.${type}`)}
        </span>
      </button>
    </th>
  );
}

/** How many decimals line a page's numbers up, as with money. Undefined where padding would only add noise. */
function sharedDecimals({ name, type }: Column, rows: Record<string, Cell>[]): number | undefined {
  if (type !== "number") return undefined;
  const numbers = rows.map((row) => Number(row[name]));
  const fits = (decimals: number): boolean =>
    numbers.every((number) => Math.abs(number) < 1e11 && Number(number.toFixed(decimals)) === number);
  return [0, 1, 2, 3, 4].find(fits);
}

function Value({
  cell,
  column,
  decimals,
}: {
  cell: Cell | undefined;
  column: Column;
  decimals?: number;
}): ReactNode {
  const t = useTranslations();
  if (cell === undefined) return null;
  if (cell === null) return <span className="text-muted text-xs italic">{t("explorer.grid.empty")}</span>;

  const text = decimals ? Number(cell).toFixed(decimals) : cellText(cell, column);
  const look = "min-w-0 whitespace-pre-wrap wrap-anywhere md:w-max md:max-w-80";
  if (column.type !== "string") return <span className="md:whitespace-nowrap">{text}</span>;
  if (text.length <= LONG_TEXT)
    return (
      <div dir="auto" className={look}>
        {text}
      </div>
    );
  return (
    <details dir="auto" className={clsx(look, "group/text")}>
      <summary className="list-none">
        <span className="group-open/text:hidden">
          {truncate(text, LONG_TEXT)} <span className="link">{t("explorer.grid.more")}</span>
        </span>
        <span className="link hidden group-open/text:inline">{t("explorer.grid.less")}</span>
      </summary>
      {text}
    </details>
  );
}
