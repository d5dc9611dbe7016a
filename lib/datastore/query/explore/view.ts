import { parseFilter, type RowFilter } from "@/lib/model/table/filter";
import type { RowSelection, RowView } from "@/lib/model/table/query";
import type { ServedTable } from "../../served-table";
import {
  allColumns,
  findColumn,
  foundInAny,
  not,
  type Condition,
  type ColumnOutput,
  type Query,
} from "../query";

const COMPARISONS = { gt: ">", gte: ">=", lt: "<", lte: "<=" } as const;

export function queryOfView(table: ServedTable, view: RowView): Query {
  const sorts = namesIn(view.sort).map((name) => ({
    by: findColumn(table, name.replace(/^-/, "")),
    descending: name.startsWith("-"),
  }));
  return { table, select: chosenColumns(table, view.columns), where: conditionsOf(table, view), sorts };
}

export function chosenColumns(table: ServedTable, names: string | undefined): ColumnOutput[] {
  const chosen = namesIn(names).map((name) => ({ name, expression: findColumn(table, name) }));
  return chosen.length > 0 ? chosen : allColumns(table);
}

export function conditionsOf(table: ServedTable, { q = "", filter = [] }: RowSelection): Condition[] {
  const cells = allColumns(table).map(({ expression }) => expression);
  const terms = [...q.matchAll(/"([^"]+)"|\S+/g)].map(([word, phrase]) => phrase ?? word);
  return [
    ...filter.flatMap((text) => parseFilter(text) ?? []).map((one) => conditionOf(table, one)),
    ...[...new Set(terms)].map((term) => foundInAny(cells, "anywhere", [term])),
  ];
}

function conditionOf(table: ServedTable, { column, operator, value }: RowFilter): Condition {
  const of = findColumn(table, column);
  const is = (text: string): Condition => ({ kind: "in", of, values: [text] });
  switch (operator) {
    case "eq":
      return is(value);
    case "ne":
      return not(is(value));
    case "empty":
      return is("");
    case "filled":
      return not(is(""));
    case "contains":
      return foundInAny([of], "anywhere", [value]);
    case "excludes":
      return not(foundInAny([of], "anywhere", [value]));
    case "starts":
      return foundInAny([of], "start", [value]);
    default:
      return { kind: "compare", of, operator: COMPARISONS[operator], to: value };
  }
}

function namesIn(list = ""): string[] {
  return [...new Set(list.split(",").flatMap((name) => name.trim() || []))];
}
