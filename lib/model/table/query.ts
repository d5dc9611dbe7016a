import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Id, listOf, Paging } from "../paging";
import { FILTER_OPERATORS, parseFilter } from "./filter";
import { Column, Outdated } from "./table";

export const Cell = z
  .union([z.string(), z.number(), z.boolean(), z.null()])
  .describe("Null is an empty cell. Dates are ISO 8601. An integer past 2^53 is a string");
export type Cell = z.infer<typeof Cell>;

const OPERATORS = FILTER_OPERATORS.join(", ");
const Filter = z
  .string()
  .refine(parseFilter, saying(message("model.input.badFilter", { operators: OPERATORS })));
const Names = z.string().max(100_000).optional();

/** The rows of a table that a visitor has narrowed it to. */
export const RowSelection = z.object({
  id: Id,
  q: z.string().max(500).optional().describe('Words or "phrases" that must each occur somewhere in a row'),
  filter: z
    .array(Filter)
    .max(100)
    .optional()
    .describe(`column:operator:value, repeated for each filter. Operators: ${OPERATORS}`),
});
export type RowSelection = z.infer<typeof RowSelection>;

export const RowView = RowSelection.extend({
  columns: Names.describe("Column names, separated by commas. Defaults to all"),
  sort: Names.describe("Column names, separated by commas, with a minus before one to sort it downwards"),
});
export type RowView = z.infer<typeof RowView>;

export const ListRows = RowView.extend(Paging.shape);
export type ListRows = z.infer<typeof ListRows>;

export const RowList = listOf(z.record(z.string(), Cell)).extend({
  columns: z.array(Column).describe("All the table's columns, chosen or not"),
  tableRows: z.number().describe("How many rows the table has before any filter"),
  outdated: Outdated,
});
export type RowList = z.infer<typeof RowList>;

export const DownloadRows = RowView.extend({
  format: z.enum(["csv", "tsv", "jsonl", "parquet"]).default("csv"),
});
export type DownloadRows = z.infer<typeof DownloadRows>;

export const Group = z.object({
  label: z.string(),
  value: z.number().nullable(),
  filters: z.array(z.string()).describe("The filters that select this group's rows"),
  empty: z.literal(true).optional().describe("It is the rows whose cell is empty, which come last"),
});
export type Group = z.infer<typeof Group>;

export const Distribution = z.object({
  kind: z.enum(["values", "ranges"]).describe("Single values, or even ranges with none left out"),
  groups: z.array(Group),
  omitted: z.number().describe("Further values that are not listed"),
});
export type Distribution = z.infer<typeof Distribution>;

export const Chart = Distribution.extend({ outdated: Outdated });
export type Chart = z.infer<typeof Chart>;

export const ColumnSummary = z.object({
  column: z.string(),
  figures: z
    .object({
      filled: z.number(),
      empty: z.number(),
      distinct: z.number(),
      min: Cell,
      max: Cell,
      mean: z.number().nullable(),
      distribution: Distribution,
    })
    .nullable()
    .describe("Null when the time for summaries ran out"),
});
export type ColumnSummary = z.infer<typeof ColumnSummary>;

export const SummaryList = listOf(ColumnSummary).extend({ outdated: Outdated });
export type SummaryList = z.infer<typeof SummaryList>;

export const SummariseColumns = RowSelection.extend({ columns: RowView.shape.columns });
export type SummariseColumns = z.infer<typeof SummariseColumns>;

export const ChartRows = RowSelection.extend({
  by: z.string().max(200).describe("The column to group by"),
  measure: z.enum(["count", "sum", "avg", "min", "max"]).default("count"),
  of: z.string().max(200).optional().describe("The column of numbers to measure. Counting needs none"),
});
export type ChartRows = z.infer<typeof ChartRows>;
