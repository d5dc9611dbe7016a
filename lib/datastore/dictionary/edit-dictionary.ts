import { recordAudit } from "@/lib/audit/record-audit";
import { db, transaction, type Models, type Rows } from "@/lib/db";
import { inBatches } from "@/lib/db/in-batches";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { type Actor, authorise, authoriseSomewhere } from "@/lib/model/account/actor";
import type { IfMatch } from "@/lib/model/etag";
import {
  readDictionary,
  type Dictionary,
  type DictionaryInput,
  type DictionaryView,
  type TableDictionaryView,
} from "@/lib/model/table/dictionary";
import { writeValue } from "@/lib/site/stored-value";
import { PRIORITY } from "@/lib/tasks/task";
import { changedValues } from "../changed-values";
import { lockTables } from "../editable-table";
import { findTable } from "../list-tables";
import { askedFor, queueTables } from "../pipeline/queue";
import { currentOf, type StoredDictionary } from "../table-record";
import { matchFields } from "./match-fields";
import { fileNameIn, resolveDictionary, SITE_DICTIONARY, siteDictionary } from "./resolve-dictionary";

type InForce = Omit<DictionaryView, "etag"> & { id: string };
type Saved = Pick<DictionaryView, "etag">;

const NONE = { source: null, dictionary: null };

const DICTIONARY = editable<InForce>(() => message("datastore.edited.theDictionary"), {
  dictionary: {
    label: message("datastore.edited.dictionary"),
    show: ({ dictionary }) =>
      dictionary?.fields
        .map(({ name, title, type, format, description }) => {
          const declared = [title, type, format, description].filter(Boolean).join(", ");
          return declared ? `${name}: ${declared}` : name;
        })
        .join("\n"),
  },
});

async function ofTable(table: Rows.DataTable, models: Models): Promise<InForce> {
  return { id: table.id, ...((await resolveDictionary(table, models)) ?? NONE) };
}

function ofSite(dictionary: Dictionary | undefined): InForce {
  return { id: SITE_DICTIONARY, ...(dictionary ? { source: "site", dictionary } : NONE) };
}

function viewOf(inForce: InForce): DictionaryView {
  return { source: inForce.source, dictionary: inForce.dictionary, etag: DICTIONARY.etag(inForce) };
}

/** The dictionary in force, and each column's field in it. */
export async function getDictionary(actor: Actor, { id }: { id: string }): Promise<TableDictionaryView> {
  const table = await findTable(actor, id);
  const view = viewOf(await ofTable(table, db));
  const { dictionary } = view;
  const headers = currentOf(table)?.columns.map((column) => column.header) ?? [];
  const fieldOfColumn = matchFields(dictionary ?? undefined, headers).map((field) =>
    field && dictionary ? dictionary.fields.indexOf(field) : null,
  );
  return { ...view, fieldOfColumn };
}

/** Gives a table its own dictionary or, with none, takes it away. It is kept however well it turns out to fit. */
export function setDictionary(
  actor: Actor,
  { id, dictionary: given }: { id: string } & Partial<DictionaryInput>,
  ifMatch?: IfMatch,
): Promise<Saved> {
  return transaction(async (tx) => {
    await lockTables(tx, [id]);
    const table = await findTable(actor, id, tx);
    const before = await ofTable(table, tx);
    DICTIONARY.requireUnchanged(before, ifMatch);

    const dictionary = given && readDictionary(given, fileNameIn(table.url));
    const own = dictionary ? JSON.stringify({ source: "own", dictionary } satisfies StoredDictionary) : null;
    const [wasOwn, ownBefore] =
      before.source === "own" ? [table.dictionary, before.dictionary] : [null, null];
    if (own === wasOwn) return viewOf(before);

    const change = own ? "changedDictionary" : "removedDictionary";
    const cause = message(`datastore.cause.${change}`, { name: actor.name });
    const after = await tx.dataTable.update({ where: { id }, data: { dictionary: own } });
    await queueTables(tx, { id, droppedAt: null }, askedFor("dictionary", cause));
    await recordAudit(tx, actor, {
      action: "table.dictionary",
      subjectId: id,
      summary: message(`datastore.audit.${change}`, { id }),
      details: changedValues(partsOf(ownBefore), partsOf(dictionary)),
    });
    return viewOf(await ofTable(after, tx));
  });
}

export async function getSiteDictionary(actor: Actor): Promise<DictionaryView> {
  authoriseSomewhere(actor, "table.manage");
  return viewOf(ofSite(await siteDictionary(db)));
}

/** Sets or removes the dictionary for every table that has none of its own. */
export async function setSiteDictionary(
  actor: Actor,
  input: Partial<DictionaryInput>,
  ifMatch?: IfMatch,
): Promise<Saved> {
  authorise(actor, "site.configure");
  const dictionary = input.dictionary && readDictionary(input.dictionary);
  const isChanged = await transaction(async (tx) => {
    await tx.sql.lock(SITE_DICTIONARY);
    const before = await siteDictionary(tx);
    DICTIONARY.requireUnchanged(ofSite(before), ifMatch);
    if (JSON.stringify(before) === JSON.stringify(dictionary)) return false;

    if (dictionary) await writeValue(tx, SITE_DICTIONARY, dictionary);
    else await tx.setting.deleteMany({ where: { key: SITE_DICTIONARY } });
    await recordAudit(tx, actor, {
      action: "site.dictionary",
      summary: message(`datastore.audit.${dictionary ? "changed" : "removed"}SiteDictionary`),
      details: changedValues(partsOf(before), partsOf(dictionary)),
    });
    return true;
  });
  if (isChanged) await queueTablesWithoutTheirOwn();
  return viewOf(ofSite(dictionary));
}

async function queueTablesWithoutTheirOwn(): Promise<void> {
  // A table that is due in the queue will find the new dictionary anyway. One under way may have missed it.
  const isConcerned = {
    dictionary: null,
    OR: [{ current: { not: null }, step: null }, { startedAt: { not: null } }],
  };
  const tables = await db.dataTable.findMany({ where: isConcerned, select: { id: true } });
  const work = {
    step: "dictionary",
    priority: PRIORITY.routine,
    cause: message("datastore.cause.siteDictionaryChanged"),
  } as const;
  await inBatches(tables, (tx, batch) =>
    queueTables(tx, { id: { in: batch.map(({ id }) => id) }, ...isConcerned }, work),
  );
}

/** Each field under a name of its own, so that the audit log holds only those that changed. */
function partsOf(dictionary: Dictionary | null | undefined): Record<string, unknown> {
  const { fields, ...settings } = dictionary ?? { fields: [] };
  return { ...settings, ...Object.fromEntries(fields.map((field) => [`fields.${field.name}`, field])) };
}
