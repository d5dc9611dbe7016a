import { setTimeout as sleep } from "node:timers/promises";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, transaction, type Transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { advance, type Changes, type Consumer, FOLLOW } from "@/lib/follower/follow";
import { message } from "@/lib/messages/message";
import { collectIfPossible } from "@/lib/storage/collect-files";
import type { Lease } from "@/lib/tasks/lease";
import type { Handler } from "@/lib/tasks/task";
import { announceTables } from "../announce-tables";
import { deleteTables } from "../erase-tables";
import { planTables, type KnownTable, type TableChange } from "./plan-tables";
import { queueTables } from "./queue";

/** The last catalog version that was looked at. A repository whose tables are off gets one of its own, to catch up from. */
const CURSOR = "tables.cursor:";
const CHANGES_AT_ONCE = 100;
/** Between two writes, so that harvests and pages get the database first. */
const REST_MS = 25;

/** Following the catalog's changes here is what keeps imports out of a harvest's transactions. */
export const followHandler: Handler<null> = {
  ...FOLLOW,
  slots: () => 1,
  // A harvest wakes it with every batch.
  paceMs: 100,
  async run(_, lease) {
    const counters = await db.counter.findMany({ where: { name: { startsWith: CURSOR } } });
    const cursors = new Map(counters.map(({ name, value }) => [name.slice(CURSOR.length), value]));
    const switchedOn = await db.repository.findMany({
      where: { id: { in: [...cursors.keys()] }, importTables: true },
      select: { id: true },
    });
    for (const id of [...switchedOn.map((repository) => repository.id), ""]) {
      const tables = new Tables(lease, cursors.get(id) ?? 0, id);
      while (await advance(tables)) lease.signal.throwIfAborted();
    }
  },
  retrySeconds: [1, 10, 60],
};

/** Brings the tables of one repository, or with no id of all, in line with the public catalog. */
class Tables implements Consumer {
  constructor(
    private readonly lease: Lease,
    public version: number,
    private readonly repositoryId: string,
  ) {}

  async take(changed: Changes): Promise<number> {
    const { repositoryId, lease } = this;
    const cursor = CURSOR + repositoryId;
    const entries = await (
      repositoryId ? changed.where("repositoryId", "=", repositoryId) : changed
    ).execute();
    const last = entries.at(-1);
    if (!last) {
      // Unless it has been switched off again, the repository has caught up.
      const where = { name: cursor, value: this.version };
      if (repositoryId && (await db.repository.count({ where: { id: repositoryId, importTables: true } })))
        await db.counter.deleteMany({ where });
      return 0;
    }

    const { changes, switchedOff } = await plan(entries.map((entry) => entry.datasetKey));
    for (const batch of chunks(changes, CHANGES_AT_ONCE)) {
      await transaction(async (tx) => {
        await apply(tx, batch);
        await lease.confirm(tx);
      });
      if (batch.some((change) => change.kind === "remove")) await collectIfPossible();
      await sleep(REST_MS);
    }
    await transaction(async (tx) => {
      await setCounter(tx, cursor, last.version);
      for (const id of switchedOff) await setCounter(tx, CURSOR + id, 0);
      await lease.confirm(tx, { advanced: true });
    });
    this.version = last.version;
    return switchedOff.has(repositoryId) ? 0 : entries.length;
  }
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
    omit: { current: true, held: true, dictionary: true, log: true },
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
  const additions = changes.filter((change) => change.kind === "create");
  await deleteTables(
    tx,
    removals.map(({ id }) => id),
  );
  for (const change of changes) {
    if (change.kind !== "update") continue;
    const { id, data, work } = change;
    await (work ? queueTables(tx, { id }, work, data) : tx.dataTable.updateMany({ where: { id }, data }));
  }
  if (additions.length > 0) await tx.dataTable.createMany({ data: additions.map(({ data }) => data) });
  for (const priority of new Set(additions.map((change) => change.priority))) {
    const ids = additions.flatMap((change) => (change.priority === priority ? change.data.id : []));
    await queueTables(
      tx,
      { id: { in: ids } },
      { step: "download", priority, cause: message("datastore.cause.published") },
    );
  }
  for (const datasetKey of new Set(removals.map((change) => change.datasetKey)))
    await announceTables(tx, datasetKey);
}
