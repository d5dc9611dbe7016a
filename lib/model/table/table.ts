import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Etag } from "../etag";

export const ColumnType = z.enum([
  "string",
  "integer",
  "number",
  "boolean",
  "date",
  "time",
  "datetime",
  "year",
]);
export type ColumnType = z.infer<typeof ColumnType>;

export const Column = z.object({
  name: z.string().describe("Unique in its table, and the name that queries use"),
  header: z.string().describe("The header as the file wrote it, which may be empty or repeated"),
  title: z.string().describe("The dictionary's title, or else the header"),
  type: ColumnType,
  description: z.string().optional(),
  format: z.string().optional().describe("The strftime pattern that the dictionary gave for a date or time"),
  utc: z.boolean().optional().describe("The file gave these times with zones, and they are stored in UTC"),
  note: z.string().optional().describe("How the values were read, or why they stayed text"),
});
export type Column = z.infer<typeof Column>;

/** How a file is read. What nobody chose is worked out from the file, except for the encoding. */
export const ReadingChoices = z.object({
  encoding: z.string().min(1).max(40).optional().describe("A WHATWG label, such as windows-1252"),
  separator: z
    .string()
    .regex(/^[\t!#-~]$/, saying(message("model.input.badSeparator")))
    .optional(),
  headerRow: z
    .number(saying(message("model.input.badHeaderRow")))
    .int()
    .min(0)
    .max(1000)
    .optional()
    .describe("The row that holds the column names, counted from 1. 0 says that there is none"),
});
export type ReadingChoices = z.infer<typeof ReadingChoices>;

/** One import's result. It never changes: a new import makes a new version. */
export const TableVersion = z.object({
  url: z.string().describe("Where the rows came from"),
  importedAt: z.string(),
  bytes: z.number().describe("The size of the CSV file"),
  rows: z.number(),
  rejected: z.number().describe("Rows that were set aside"),
  columns: z.array(Column),
  reading: ReadingChoices.required(),
});
export type TableVersion = z.infer<typeof TableVersion>;

/** A version that has lost too much to replace the served one unasked. */
export const HeldVersion = TableVersion.extend({
  reason: z.string().describe("What it has lost"),
  heldAt: z.string(),
  acceptedAfter: z
    .string()
    .nullable()
    .describe("From when it is accepted if its file is still small. Null if only a person can accept it"),
});
export type HeldVersion = z.infer<typeof HeldVersion>;

export const Outdated = z
  .boolean()
  .describe("The file has changed since the rows being served were imported");

export const TableState = z.enum(["waiting", "running", "ready", "held", "failed", "dropped"]);
export type TableState = z.infer<typeof TableState>;

/** What anyone who can see a dataset may know about one of its CSV files. */
export const TableSummary = z.object({
  id: z.string(),
  position: z.number().describe("The distribution's place in its dataset, from 0"),
  title: z.string(),
  url: z.string().describe("The file that the dataset names now"),
  state: TableState.describe("Of the latest import. An earlier version may be served meanwhile"),
  current: TableVersion.nullable().describe("The version being served"),
  outdated: Outdated,
});
export type TableSummary = z.infer<typeof TableSummary>;

export const StepState = z.enum(["none", "waiting", "running", "done", "held", "failed"]);
export type StepState = z.infer<typeof StepState>;

export const TableProblem = z.object({
  code: z.string().describe('A stable slug, such as "encoding"'),
  message: z.string(),
  remedy: z.string(),
  line: z.number().optional(),
  readings: z
    .array(z.object({ encoding: z.string(), text: z.string() }))
    .optional()
    .describe("The offending line in each likely encoding"),
});
export type TableProblem = z.infer<typeof TableProblem>;

export const TableProgress = z.object({
  bytes: z.number(),
  totalBytes: z.number().optional(),
  rows: z.number().optional(),
});
export type TableProgress = z.infer<typeof TableProgress>;

export const DictionarySource = z.enum(["own", "linked", "site"]);
export type DictionarySource = z.infer<typeof DictionarySource>;

/** A declared type that some values do not fit. The column keeps the type it would have had without it. */
export const Misfit = z.object({
  column: z.string(),
  type: z.string(),
  count: z.number(),
  examples: z.array(z.object({ row: z.number(), value: z.string() })),
});
export type Misfit = z.infer<typeof Misfit>;

export const DictionaryReport = z.object({
  source: DictionarySource,
  matched: z.number().describe("Fields that found their column"),
  unmatched: z.array(z.string()).describe("Fields that name no column"),
  misfits: z.array(Misfit),
  error: z.string().optional().describe("Why the dictionary could not be read"),
});
export type DictionaryReport = z.infer<typeof DictionaryReport>;

export const TableEvent = z.object({ at: z.string(), message: z.string() });
export type TableEvent = z.infer<typeof TableEvent>;

/** A table as its publisher and administrators see it. */
export const TableView = TableSummary.extend({
  dataset: z
    .object({
      id: z.string(),
      title: z.string(),
      repositoryId: z.string(),
      repositoryName: z.string(),
      handMade: z.boolean(),
    })
    .nullable()
    .describe("Null for a table that was imported from the command line"),
  served: z.boolean().describe("Whether the public can query it now"),
  steps: z.object({ download: StepState, import: StepState, dictionary: StepState }),
  cause: z.string().nullable().describe("Why it was last queued"),
  progress: TableProgress.nullable(),
  problem: TableProblem.nullable(),
  held: HeldVersion.nullable(),
  choices: ReadingChoices,
  dictionaryReport: DictionaryReport.nullable(),
  checkedAt: z.string().nullable(),
  updatedAt: z.string(),
  log: z.array(TableEvent),
  etag: Etag,
});
export type TableView = z.infer<typeof TableView>;
