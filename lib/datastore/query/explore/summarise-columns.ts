import { config } from "@/lib/config";
import type { Caller } from "@/lib/model/account/caller";
import type { ColumnSummary, SummariseColumns, SummaryList } from "@/lib/model/table/query";
import { LIMITS } from "../limits";
import { requireTable } from "../require-table";
import { QueryTimeout, withSession } from "../session";
import { describeColumn } from "./distribution";
import { chosenColumns, conditionsOf } from "./view";

/** Summarises as many columns as it has time for, and leaves the others without figures. */
export async function summariseColumns(input: SummariseColumns, caller?: Caller): Promise<SummaryList> {
  const table = await requireTable({ id: input.id });
  const columns = chosenColumns(table, input.columns);
  const rows = { table, where: conditionsOf(table, input) };
  const seconds = Math.min(LIMITS.summarySeconds, config().HARVEST_QUERY_TIMEOUT_SECONDS);

  const items: ColumnSummary[] = columns.map(({ name }) => ({ column: name, figures: null }));
  try {
    await withSession({ caller, seconds }, async (session) => {
      for (const [index, { name, expression }] of columns.entries()) {
        const figures = await describeColumn(session, rows, expression, { mostValues: 6, mostRanges: 24 });
        items[index] = { column: name, figures };
      }
    });
  } catch (error) {
    if (!(error instanceof QueryTimeout)) throw error;
  }
  return { items, total: items.length, outdated: table.outdated };
}
