import { message } from "@/lib/messages/message";
import type { Caller } from "@/lib/model/account/caller";
import { AppError } from "@/lib/model/errors";
import type { Chart, ChartRows } from "@/lib/model/table/query";
import type { ServedTable } from "../../served-table";
import { findColumn, ROW_COUNT, type Expression } from "../query";
import { requireTable } from "../require-table";
import { withSession } from "../session";
import { describeColumn, holdsNumbers } from "./distribution";
import { conditionsOf } from "./view";

export async function chartRows(input: ChartRows, caller?: Caller): Promise<Chart> {
  const table = await requireTable({ id: input.id });
  const rows = { table, where: conditionsOf(table, input) };
  const by = findColumn(table, input.by);
  const shape = { measure: measureOf(table, input), mostValues: 20, mostRanges: 40 };
  const { distribution } = await withSession({ caller }, (session) =>
    describeColumn(session, rows, by, shape),
  );
  return { ...distribution, outdated: table.outdated };
}

function measureOf(table: ServedTable, { measure, of: name }: ChartRows): Expression {
  if (measure === "count") return ROW_COUNT;
  const of = name ? findColumn(table, name) : undefined;
  if (of && holdsNumbers(of.column)) return { kind: "aggregate", operator: measure, of };
  throw new AppError("invalid", message("queries.measureNeedsNumbers", { measure }));
}
