import clsx from "clsx";
import { Fragment, type Key, type ReactNode } from "react";

export interface TableColumn<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** Drawn in place of the header's text, such as a sort button or a "select all" box. */
  headerCell?: ReactNode;
  /** Right-aligned, with figures of equal width. */
  numeric?: boolean;
  /** On a phone it takes the card's whole width, without a label: for the row's title or actions. */
  wide?: boolean;
  hideHeader?: boolean;
  className?: string;
}

export interface TableProps<Row> {
  /** Names the table for screen readers. */
  label: string;
  columns: TableColumn<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => Key;
  /** Anything returned is shown under the row, across all columns. */
  detail?: (row: Row) => ReactNode;
}

const CELL = "md:px-3 md:first:pl-5 md:last:pr-5";

/** On a phone each row becomes a card of labelled values. It belongs inside `<Card flush>`. */
export function Table<Row>({ label, columns, rows, rowKey, detail }: TableProps<Row>): ReactNode {
  return (
    <div className="relative overflow-x-auto">
      <table aria-label={label} className="w-full text-left text-sm max-md:block">
        <thead className="text-muted border-b text-xs max-md:hidden">
          <tr>
            {columns.map(({ header, headerCell, numeric, hideHeader, className }) => (
              <th
                key={header}
                scope="col"
                className={clsx(
                  CELL,
                  "py-2.5 font-medium whitespace-nowrap",
                  numeric && "text-right",
                  className,
                )}
              >
                {headerCell ?? <span className={clsx(hideHeader && "sr-only")}>{header}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="max-md:block">
          {rows.map((row) => {
            const below = detail?.(row);
            return (
              <Fragment key={rowKey(row)}>
                <tr className="grid-cols-2 gap-x-4 gap-y-2.5 border-t first:border-t-0 max-md:grid max-md:p-4">
                  {columns.map(({ header, cell, numeric, wide, hideHeader, className }) => (
                    <td
                      key={header}
                      data-label={header}
                      className={clsx(
                        CELL,
                        "min-w-0 align-top wrap-break-word max-md:empty:hidden md:py-3",
                        numeric && "tabular-nums md:text-right",
                        wide || hideHeader
                          ? "col-span-2"
                          : "before:text-muted before:mb-0.5 before:block before:text-xs max-md:before:content-[attr(data-label)]",
                        className,
                      )}
                    >
                      {cell(row)}
                    </td>
                  ))}
                </tr>
                {below && (
                  <tr className="max-md:block">
                    <td colSpan={columns.length} className="px-4 pb-3 max-md:block md:px-5">
                      {below}
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
