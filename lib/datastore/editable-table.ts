import type { Rows, Transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { IfMatch } from "@/lib/model/etag";
import { choicesOf, heldOf } from "./table-record";

type Watched = Pick<Rows.DataTable, "id" | "title" | "url" | "choices" | "droppedAt" | "held">;

function stateOf(table: Watched) {
  const { id, title, url, droppedAt } = table;
  const held = heldOf(table)?.version;
  return {
    id,
    title,
    url,
    ...choicesOf(table),
    dropped: droppedAt !== null,
    held: held && { hash: held.hash, rows: held.rows, headers: held.columns.map(({ header }) => header) },
  };
}

// The served version is left out: routine imports replace it, and nobody's choice is lost with it.
const TABLE = editable<ReturnType<typeof stateOf>>(
  ({ title }) => message("datastore.edited.table", { title }),
  {
    url: message("datastore.edited.url"),
    encoding: message("datastore.edited.encoding"),
    separator: {
      label: message("datastore.edited.separator"),
      show: ({ separator }) => (separator === "\t" ? say(message("datastore.edited.tab")) : separator),
    },
    headerRow: message("datastore.edited.headerRow"),
    dropped: message("datastore.edited.dropped"),
    held: {
      label: message("datastore.edited.held"),
      show: ({ held }) =>
        held && say(message("datastore.edited.heldShape", { rows: held.rows, headers: held.headers })),
    },
  },
);

export function tableEtag(table: Watched): string {
  return TABLE.etag(stateOf(table));
}

export function requireTableUnchanged(table: Watched, ifMatch: IfMatch): void {
  TABLE.requireUnchanged(stateOf(table), ifMatch);
}

/** Keeps other people and workers from writing to these tables until the transaction ends. */
export async function lockTables(tx: Transaction, ids: readonly string[]): Promise<void> {
  for (const batch of chunks(ids))
    await tx.query
      .updateTable("DataTable")
      .set((row) => ({ step: row.ref("step") }))
      .where("id", "in", batch)
      .execute();
}
