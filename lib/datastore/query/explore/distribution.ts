import { formatFilter, type FilterOperator } from "@/lib/model/table/filter";
import type { Cell, ColumnSummary, Distribution } from "@/lib/model/table/query";
import type { Column } from "@/lib/model/table/table";
import { truncate } from "@/lib/model/text/clean-text";
import {
  not,
  ROW_COUNT,
  type Aggregate,
  type ColumnExpression,
  type Condition,
  type Expression,
  type Query,
} from "../query";
import { readCells } from "../read-page";
import type { Session } from "../session";
import { chooseRanges } from "./ranges";

/** A filter must fit in a URL, so a longer value, such as a geometry, is known by its start. */
const LONGEST_VALUE = 500;

type Rows = Pick<Query, "table"> & { where: Condition[] };
type Figures = NonNullable<ColumnSummary["figures"]>;

export interface Shape {
  /** What to work out for each group. Defaults to how many rows it has. */
  measure?: Expression;
  mostValues: number;
  mostRanges: number;
}

export function holdsNumbers({ type }: Column): boolean {
  return type === "integer" || type === "number";
}

/** A column's figures, and its rows in groups: by value where there are few or no order, else by range. */
export async function describeColumn(
  session: Session,
  rows: Rows,
  of: ColumnExpression,
  shape: Shape,
): Promise<Figures> {
  const { column } = of;
  const isOrdered = column.type !== "string" && column.type !== "boolean";
  const operators: Aggregate[] = ["count", "count-distinct"];
  if (isOrdered) operators.push("min", "max");
  if (holdsNumbers(column)) operators.push("avg");

  const figures = operators.map((operator): Expression => ({ kind: "aggregate", operator, of }));
  const [[total, filled, distinct, min = null, max = null, mean = null] = []] = await read(session, rows, [
    ROW_COUNT,
    ...figures,
  ]);

  const { measure = ROW_COUNT, mostValues, mostRanges } = shape;
  const isEmpty: Condition = { kind: "in", of, values: [""] };
  const filledRows = { ...rows, where: [...rows.where, not(isEmpty)] };
  const isFew = Number(distinct) <= mostValues;
  const ranges = isFew ? undefined : chooseRanges(column, String(min), String(max), mostRanges);
  const filter = (operator: FilterOperator, value: string | undefined): string[] =>
    value === undefined ? [] : [formatFilter({ column: column.name, operator, value })];

  let distribution: Distribution;
  if (ranges) {
    const bin: Expression = { kind: "bin", of, width: ranges.width, unit: ranges.unit };
    const found = await read(session, { ...filledRows, groupBy: [bin] }, [bin, measure]);
    const groups = withGaps(found, measure === ROW_COUNT ? 0 : null).map(([bin, value]) => {
      const { label, from, to } = ranges.describe(bin);
      return { label, value, filters: [...filter("gte", from), ...filter("lt", to)] };
    });
    distribution = { kind: "ranges", groups, omitted: 0 };
  } else {
    const sorts = isOrdered && isFew ? [] : [{ by: measure, descending: true }];
    const found = await read(session, { ...filledRows, groupBy: [of], sorts, limit: mostValues }, [
      of,
      measure,
    ]);
    const groups = found.map(([key, value = null]) => ({
      label: truncate(String(key), LONGEST_VALUE),
      value: toNumber(value),
      filters:
        String(key).length > LONGEST_VALUE
          ? filter("starts", truncate(String(key), LONGEST_VALUE).slice(0, -1))
          : filter("eq", String(key)),
    }));
    distribution = { kind: "values", groups, omitted: Number(distinct) - groups.length };
  }

  const counts = {
    filled: Number(filled),
    empty: Number(total) - Number(filled),
    distinct: Number(distinct),
  };
  if (counts.empty > 0) {
    const emptyRows = { ...rows, where: [...rows.where, isEmpty] };
    const [[value = null] = []] =
      measure === ROW_COUNT ? [[counts.empty]] : await read(session, emptyRows, [measure]);
    distribution.groups.push({
      label: "(empty)",
      value: toNumber(value),
      filters: filter("empty", ""),
      empty: true,
    });
  }
  return { ...counts, min, max, mean: toNumber(mean), distribution };
}

function read(session: Session, query: Omit<Query, "select">, expressions: Expression[]): Promise<Cell[][]> {
  const select = expressions.map((expression, index) => ({ name: String(index), expression }));
  return readCells(session, { ...query, select });
}

/** Puts back the ranges that no row fell in. */
function withGaps(found: Cell[][], nothing: 0 | null): [bin: number, value: number | null][] {
  const values = new Map(found.map(([bin, value = null]) => [Number(bin), toNumber(value)]));
  const [first, last] = [Math.min(...values.keys()), Math.max(...values.keys())];
  return Array.from({ length: last - first + 1 }, (_, step) => [
    first + step,
    values.get(first + step) ?? nothing,
  ]);
}

function toNumber(cell: Cell): number | null {
  return cell === null ? null : Number(cell);
}
