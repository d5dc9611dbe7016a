import { recordAudit, type AuditEntry } from "@/lib/audit/record-audit";
import { inBatches } from "@/lib/catalog/in-batches";
import { db, type Prisma, type Rows, type Transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { ChooseReading, TablesChanged, TableSelection } from "@/lib/model/table-admin";
import { touchEntry } from "@/lib/search/write-entries";
import { encodingNamed } from "./csv/decode-file";
import { removeTableFiles } from "./disk";
import { conditionsOf, manageableBy, noSuchTable } from "./list-tables";
import { INTERRUPT, queued } from "./pipeline/queue";

type Selected = Pick<Rows.DataTable, "id" | "title" | "datasetKey" | "choices">;

const idsOf = (tables: Selected[]): string[] => tables.map((table) => table.id);

/** Downloads and imports again, even if nothing has changed. It also brings back a dropped table. */
export async function reimportTables(actor: Actor, selection: TableSelection): Promise<TablesChanged> {
  const tables = await select(actor, selection);
  await refuseIfSwitchedOff(actor, selection);
  const data = { ...queued("download", "asked", `${actor.name} asked for a new import`), droppedAt: null };
  return change(actor, tables, "table.reimport", "Queued a new import of", (tx, batch) =>
    tx.dataTable.updateMany({ where: { id: { in: idsOf(batch) } }, data }),
  );
}

/** Remembers how to read some files, and reads them again from the copies that were downloaded. */
export async function chooseReading(actor: Actor, input: ChooseReading): Promise<TablesChanged> {
  const { encoding } = input.choices;
  const given = { ...input.choices, ...(encoding && { encoding: encodingNamed(encoding) }) };
  const tables = await select(actor, input);
  await refuseIfSwitchedOff(actor, input);
  const work = { ...queued("import", "asked", `${actor.name} chose how to read the file`), droppedAt: null };

  return change(actor, tables, "table.choose", "Chose how to read", async (tx, batch) => {
    for (const earlier of new Set(batch.map((table) => table.choices))) {
      const choices = JSON.stringify(
        { ...JSON.parse(earlier), ...given },
        (_, value: unknown) => value ?? undefined,
      );
      const ids = idsOf(batch.filter((table) => table.choices === earlier));
      await tx.dataTable.updateMany({ where: { id: { in: ids } }, data: { ...work, choices } });
    }
  });
}

const DROPPED = {
  ...INTERRUPT,
  step: null,
  queuedAt: null,
  current: null,
  download: null,
  problem: null,
  problemCode: null,
  importedAt: null,
  diskKilobytes: 0,
  downloadState: "none",
  importState: "none",
  dictionaryState: "none",
  dictionaryReport: null,
};

/** Deletes the rows. A dataset's table keeps its id, choices and dictionary, for whoever imports it again. */
export async function dropTables(actor: Actor, selection: TableSelection): Promise<TablesChanged> {
  const tables = await select(actor, selection);
  const data = { ...DROPPED, droppedAt: new Date(), cause: `${actor.name} dropped it` };
  const result = await change(actor, tables, "table.drop", "Dropped", async (tx, batch) => {
    await tx.dataTable.deleteMany({ where: { id: { in: idsOf(batch) }, datasetKey: null } });
    await tx.dataTable.updateMany({ where: { id: { in: idsOf(batch) } }, data });
    for (const key of new Set(batch.flatMap((table) => table.datasetKey ?? []))) await touchEntry(tx, key);
  });
  await removeTableFiles(idsOf(tables));
  return result;
}

/** Refuses the whole request if a table that it names is not the caller's. */
async function select(actor: Actor, selection: TableSelection): Promise<Selected[]> {
  const tables = await db.dataTable.findMany({
    where: whereOf(actor, selection),
    select: { id: true, title: true, datasetKey: true, choices: true },
  });
  if (tables.length < new Set(selection.ids).size) throw noSuchTable();
  return tables;
}

async function change(
  actor: Actor,
  tables: Selected[],
  action: AuditEntry["action"],
  verb: string,
  work: (tx: Transaction, batch: Selected[]) => Promise<unknown>,
): Promise<TablesChanged> {
  await inBatches(tables, async (tx, batch) => {
    const only = batch.length === 1 ? batch[0] : undefined;
    const summary = `${verb} ${only?.title ?? `${batch.length} tables`}`;
    await recordAudit(tx, actor, { action, subjectId: only?.id, summary, details: { ids: idsOf(batch) } });
    await work(tx, batch);
  });
  return { changed: tables.length };
}

async function refuseIfSwitchedOff(actor: Actor, selection: TableSelection): Promise<void> {
  const switchedOff = { dataset: { repository: { importTables: false } } };
  if (
    await db.dataTable.findFirst({
      where: { AND: [whereOf(actor, selection), switchedOff] },
      select: { id: true },
    })
  ) {
    throw new AppError("conflict", "Importing tables is switched off in this repository's settings.");
  }
}

function whereOf(actor: Actor, { ids, ...filter }: TableSelection): Prisma.DataTableWhereInput {
  return { AND: [{ id: ids && { in: ids } }, manageableBy(actor), ...conditionsOf(filter)] };
}
