import { type Expression, expressionBuilder, type QueryCreator, type SqlBool } from "kysely";
import { SESSION_SECONDS } from "@/lib/accounts/sign-in/sessions";
import { changeDatasets, lockDatasets } from "@/lib/catalog/dataset-state";
import { config } from "@/lib/config";
import { query } from "@/lib/db";
import { inBatches } from "@/lib/db/in-batches";
import type { RowOf, TableName } from "@/lib/db/tables";
import { log } from "@/lib/log";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** Machines may disagree by this much without either being called wrong. */
const TOLERANCE_MS = 5 * MINUTE;
/** A clock that shows a time before this was written is behind, and the stored times are right. */
const EARLIEST_MS = Date.UTC(2026, 0, 1);

/** A dataset changes only through `changeDatasets`, and a revision keeps its times. */
type Correctable = Exclude<TableName, "Dataset" | "Revision">;
type Values<Table extends TableName> = Partial<RowOf<Table>>;

/** Changes the rows whose values are all `above` these, which only a wrong clock can have written. */
type Correction = {
  [Table in Correctable]: { table: Table; above: Values<Table>; among?: Values<Table>; set: Values<Table> };
}[Correctable];

/**
 * Every stored time that something waits for or goes by. Times that only record the past, such as the
 * audit log's, stay as they were written: it may be this clock that is wrong.
 */
function corrections(now: Date): Correction[] {
  const beyond = (aheadMs: number): Date => new Date(now.getTime() + aheadMs + TOLERANCE_MS);
  /** Sets a time to now if it lies further ahead than it ever rightly does. */
  const atMost = <Table extends Correctable>(
    aheadMs: number,
    table: Table,
    column: keyof RowOf<Table>,
  ): Correction => ({ table, above: { [column]: beyond(aheadMs) }, set: { [column]: now } }) as Correction;
  const listEverything = { watermark: null, validators: null, lastCompleteAt: null };
  const lease = config().HARVEST_LEASE_SECONDS * 1000;
  const today = Math.floor(now.getTime() / DAY);

  return [
    { table: "Repository", above: { lastAttemptAt: beyond(0) }, set: listEverything },
    { table: "Repository", above: { lastCompleteAt: beyond(0) }, set: listEverything },
    // A watermark follows the source's clock, which may well be set to another time zone.
    { table: "Repository", above: { watermark: beyond(DAY) }, set: listEverything },
    // Nobody knows when it really ran, so it is due.
    { table: "Repository", above: { lastAttemptAt: beyond(0), eligibleAt: now }, set: { eligibleAt: now } },
    atMost(0, "Repository", "lastAttemptAt"),
    atMost(0, "Repository", "lastSuccessAt"),
    // Of ended jobs too, since it decides which run is a repository's latest.
    atMost(0, "Job", "queuedAt"),
    { table: "Job", above: { startedAt: beyond(0) }, among: { endedAt: null }, set: { startedAt: now } },
    atMost(lease, "Task", "leaseExpiresAt"),
    { table: "Task", above: { queuedAt: beyond(0) }, set: { queuedAt: now, dueAt: now } },
    atMost(Math.max(lease, MINUTE), "HostSlot", "freeAt"),
    atMost(0, "DataTable", "heldAt"),
    atMost(HOUR, "RateLimit", "resetsAt"),
    atMost(SESSION_SECONDS * 1000, "Session", "expiresAt"),
    atMost(7 * DAY, "AccountLink", "expiresAt"),
    { table: "Counter", above: { value: today }, among: { name: "digest-day" }, set: { value: 0 } },
  ];
}

type AnyTables = Record<string, Record<string, unknown>>;
// `Correction` has checked the names.
const anyTable = query as unknown as QueryCreator<AnyTables>;

function rowsFor({ above, among = {} }: Correction): Expression<SqlBool> {
  const is = expressionBuilder<AnyTables, string>();
  return is.and([is.and(among), ...Object.entries(above).map(([column, value]) => is(column, ">", value))]);
}

/** Mends what a clock that ran ahead has left in the future, so that nothing waits for it. */
export async function correctFutureTimes(now: Date = new Date()): Promise<void> {
  if (now.getTime() < EARLIEST_MS) return;
  const tables = new Set((await correctDatasets(now)) ? ["Dataset"] : []);
  const all = corrections(now);
  // One read, so that the usual call takes no write lock.
  const needed = await anyTable
    .selectNoFrom(({ lit }) => lit(1).as("needed"))
    .where(({ or, exists, selectFrom }) =>
      or(all.map((each) => exists(selectFrom(each.table).selectAll().where(rowsFor(each))))),
    )
    .executeTakeFirst();

  for (const each of needed ? all : []) {
    const { numUpdatedRows } = await anyTable
      .updateTable(each.table)
      .set(each.set)
      .where(rowsFor(each))
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0n) tables.add(each.table);
  }
  if (tables.size === 0) return;
  log().warn({ tables: [...tables] }, "corrected times that lay in the future, so a clock is or was wrong");
}

/** Returns whether any needed it. */
async function correctDatasets(now: Date): Promise<boolean> {
  const limit = new Date(now.getTime() + TOLERANCE_MS);
  const mend = (time: Date | null): Date | null => (time && time > limit ? now : time);
  const ahead = await query
    .selectFrom("Dataset")
    .select("key")
    .where((is) => is("pendingAt", ">", limit).or("heldAt", ">", limit))
    .execute();
  await inBatches(
    ahead.map(({ key }) => key),
    async (tx, keys) => {
      const datasets = await lockDatasets(tx, keys);
      await changeDatasets(
        tx,
        datasets.map((before) => ({
          before,
          set: { pendingAt: mend(before.pendingAt), heldAt: mend(before.heldAt) },
        })),
      );
    },
  );
  return ahead.length > 0;
}
