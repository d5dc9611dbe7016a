import { setTimeout as sleep } from "node:timers/promises";
import { chunks } from "@/lib/catalog/in-batches";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, transaction, type Transaction } from "@/lib/db";
import { touchEntry } from "@/lib/search/write-entries";
import { removeTableFiles } from "../disk";
import { planTables, type KnownTable, type TableChange } from "./plan-tables";

/** The last catalog version that was looked at. A repository whose tables are off gets one of its own, to catch up from. */
const CURSOR = "tables.cursor:";
/** Every write raises it, and only from the value read before planning, so no worker applies a stale plan. */
const TURN = "tables.turn";

const ENTRIES_AT_ONCE = 500;
const CHANGES_AT_ONCE = 100;
/** Between two writes, so that harvests and pages get the database first. */
const REST_MS = 25;

/**
 * Brings tables in line with the next changes to the public catalog, and says whether there may be more.
 * Reading the change feed here is what keeps imports out of a harvest's transactions.
 */
export async function followCatalog(): Promise<boolean> {
  const counters = await db.counter.findMany({ where: { name: { startsWith: "tables." } } });
  const values = new Map(counters.map(({ name, value }) => [name, value]));
  const turn = values.get(TURN);
  if (turn === undefined) {
    await db.counter.upsert({ where: { name: TURN }, create: { name: TURN, value: 0 }, update: {} });
    return true;
  }

  const behind = counters.flatMap(({ name }) => (name.startsWith(CURSOR) && name.slice(CURSOR.length)) || []);
  const switchedOn = await db.repository.findFirst({ where: { id: { in: behind }, importTables: true } });
  const cursor = CURSOR + (switchedOn?.id ?? "");
  const entries = await db.catalogEntry.findMany({
    where: { version: { gt: values.get(cursor) ?? 0 }, repositoryId: switchedOn?.id },
    select: { datasetKey: true, version: true },
    orderBy: { version: "asc" },
    take: ENTRIES_AT_ONCE,
  });
  const last = entries.at(-1);
  if (!last && !switchedOn) return false;

  const { changes, switchedOff } = await plan(entries.map((entry) => entry.datasetKey));
  async function advance(tx: Transaction): Promise<void> {
    if (last) await setCounter(tx, cursor, last.version);
    else await tx.counter.deleteMany({ where: { name: cursor } });
    for (const id of switchedOff) await setCounter(tx, CURSOR + id, 0);
  }

  const batches = changes.length > 0 ? chunks(changes, CHANGES_AT_ONCE) : [[]];
  for (const [index, batch] of batches.entries()) {
    const isOurTurn = await transaction(async (tx) => {
      const where = { name: TURN, value: turn + index };
      const { count } = await tx.counter.updateMany({ where, data: { value: { increment: 1 } } });
      if (count === 0) return false;
      if (index === batches.length - 1) await advance(tx);
      await apply(tx, batch);
      return true;
    });
    if (!isOurTurn) break;
    await removeTableFiles(batch.flatMap((change) => (change.kind === "remove" ? change.id : [])));
    await sleep(REST_MS);
  }
  return true;
}

async function setCounter(tx: Transaction, name: string, value: number): Promise<void> {
  await tx.counter.upsert({ where: { name }, create: { name, value }, update: { value } });
}

/** A dataset that is no longer public keeps its tables, unserved, for when it comes back. */
async function plan(keys: number[]): Promise<{ changes: TableChange[]; switchedOff: Set<string> }> {
  const datasets = await readPublicDatasets({ keys });
  const repositories = await db.repository.findMany({
    where: { id: { in: [...new Set(datasets.map((dataset) => dataset.repositoryId))] }, importTables: false },
    select: { id: true },
  });
  const switchedOff = new Set(repositories.map(({ id }) => id));

  const tables = new Map<number | null, KnownTable[]>(keys.map((key) => [key, []]));
  const known = await db.dataTable.findMany({
    where: { datasetKey: { in: keys } },
    omit: { current: true, dictionary: true, log: true },
    orderBy: { position: "asc" },
  });
  for (const table of known) tables.get(table.datasetKey)?.push(table);

  const changes = datasets.flatMap((dataset) =>
    planTables(dataset, tables.get(dataset.key) ?? [], !switchedOff.has(dataset.repositoryId)),
  );
  return { changes, switchedOff };
}

async function apply(tx: Transaction, changes: TableChange[]): Promise<void> {
  const removals = changes.filter((change) => change.kind === "remove");
  const additions = changes.flatMap((change) => (change.kind === "create" ? change.data : []));

  if (removals.length > 0)
    await tx.dataTable.deleteMany({ where: { id: { in: removals.map(({ id }) => id) } } });
  for (const change of changes) {
    if (change.kind === "update")
      await tx.dataTable.updateMany({ where: { id: change.id }, data: change.data });
  }
  if (additions.length > 0) await tx.dataTable.createMany({ data: additions });
  for (const datasetKey of new Set(removals.map((change) => change.datasetKey)))
    await touchEntry(tx, datasetKey);
}
