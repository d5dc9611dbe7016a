import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Etag, Etags } from "../etag";
import { Id, listOf, Paging } from "../paging";
import { ReadingChoices, TableState, TableView } from "./table";

export const TableFilter = Paging.extend({
  q: z.string().max(200).optional().describe("Part of a file's title or URL, or of its dataset's title"),
  state: TableState.optional(),
  repositoryId: Id.optional(),
  datasetId: Id.optional(),
  problem: z.string().max(40).optional().describe('The code of a problem, such as "encoding"'),
});
export type TableFilter = z.infer<typeof TableFilter>;

export const TableList = listOf(TableView).extend({
  counts: z.record(TableState, z.number()).describe("By state, under the other filters"),
});
export type TableList = z.infer<typeof TableList>;

export const TableSelection = TableFilter.pick({ repositoryId: true, problem: true })
  .extend({ ids: z.array(Id).min(1).max(1000).optional(), etags: Etags })
  .refine(({ ids, repositoryId }) => ids ?? repositoryId, saying(message("model.input.noTables")));
export type TableSelection = z.infer<typeof TableSelection>;

const { encoding, separator, headerRow } = ReadingChoices.shape;

export const ChooseReading = TableSelection.safeExtend({
  choices: z
    .object({
      encoding: encoding.nullable(),
      separator: separator.nullable(),
      headerRow: headerRow.nullable(),
    })
    .describe("Null forgets a choice, and one that is left out stays as it is"),
});
export type ChooseReading = z.infer<typeof ChooseReading>;

export const TablesChanged = z.object({
  changed: z.number().describe("Tables that were already as asked do not count"),
  etag: Etag.optional().describe("The table's new etag, if the request was for one"),
});
export type TablesChanged = z.infer<typeof TablesChanged>;
