import { recordAudit } from "@/lib/audit/record-audit";
import { inBatches } from "@/lib/catalog/in-batches";
import { db, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import {
  readDictionary,
  type DictionaryInput,
  type DictionaryView,
  type TableDictionaryView,
} from "@/lib/model/dictionary";
import { writeValue } from "@/lib/site/stored-value";
import { findTable } from "../list-tables";
import { queued } from "../pipeline/queue";
import { currentOf, type StoredDictionary } from "../table-record";
import { matchFields } from "./match-fields";
import { fileNameIn, resolveDictionary, SITE_DICTIONARY, siteDictionary } from "./resolve-dictionary";

const NONE: DictionaryView = { source: null, dictionary: null };

/** The dictionary in force, and each column's field in it. */
export async function getDictionary(actor: Actor, { id }: { id: string }): Promise<TableDictionaryView> {
  const table = await findTable(actor, id);
  const resolved = await resolveDictionary(table);
  const headers = currentOf(table)?.columns.map((column) => column.header) ?? [];
  const fieldOfColumn = matchFields(resolved?.dictionary, headers).map((field) =>
    field && resolved ? resolved.dictionary.fields.indexOf(field) : null,
  );
  return { ...(resolved ?? NONE), fieldOfColumn };
}

/** Gives a table its own dictionary or, with none, takes it away. It is kept however well it turns out to fit. */
export async function setDictionary(
  actor: Actor,
  input: { id: string } & Partial<DictionaryInput>,
): Promise<void> {
  const { id, title, url, droppedAt } = await findTable(actor, input.id);
  const own: StoredDictionary | undefined = input.dictionary && {
    source: "own",
    dictionary: readDictionary(input.dictionary, fileNameIn(url)),
  };
  const verb = own ? "changed" : "removed";
  const work = droppedAt ? {} : queued("dictionary", "asked", `${actor.name} ${verb} the dictionary`);

  await transaction(async (tx) => {
    await tx.dataTable.updateMany({
      where: { id },
      data: { ...work, dictionary: own ? JSON.stringify(own) : null },
    });
    const summary = `${own ? "Changed" : "Removed"} the dictionary of ${title}`;
    await recordAudit(tx, actor, { action: "table.dictionary", subjectId: id, summary });
  });
}

export async function getSiteDictionary(): Promise<DictionaryView> {
  const dictionary = await siteDictionary();
  return dictionary ? { source: "site", dictionary } : NONE;
}

/** Sets or removes the dictionary for every table that has none of its own. */
export async function setSiteDictionary(actor: Actor, input: Partial<DictionaryInput>): Promise<void> {
  const dictionary = input.dictionary && readDictionary(input.dictionary);
  await transaction(async (tx) => {
    if (dictionary) await writeValue(tx, SITE_DICTIONARY, dictionary);
    else await tx.setting.deleteMany({ where: { key: SITE_DICTIONARY } });
    const summary = `${dictionary ? "Changed" : "Removed"} the site's dictionary`;
    await recordAudit(tx, actor, { action: "site.dictionary", summary });
  });

  // A table that waits in the queue will find the new dictionary anyway. One under way may have missed it.
  const isConcerned = {
    dictionary: null,
    OR: [{ current: { not: null }, step: null }, { leaseExpiresAt: { not: null } }],
  };
  const tables = await db.dataTable.findMany({ where: isConcerned, select: { id: true } });
  const data = queued("dictionary", "routine", "The site's dictionary changed");
  await inBatches(tables, (tx, batch) =>
    tx.dataTable.updateMany({ where: { id: { in: batch.map(({ id }) => id) }, ...isConcerned }, data }),
  );
}
