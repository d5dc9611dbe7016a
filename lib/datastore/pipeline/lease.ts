import { config } from "@/lib/config";
import { db, transaction, type Rows } from "@/lib/db";
import { log } from "@/lib/log";
import type { TableProgress } from "@/lib/model/table";
import { leaseEnd } from "@/lib/queue/claim-job";
import { touchEntry } from "@/lib/search/write-entries";
import { problemsOf, withEvent, type StoredProblems } from "../table-record";

type Changes = Partial<Omit<Rows.DataTable, "id" | "attempt">>;

const PROGRESS_EVERY_MS = 1000;

const leaseMs = (): number => config().HARVEST_LEASE_SECONDS * 1000;

/** Takes the table that has waited longest, or the one named. One whose lease ran out is free again. */
export async function claimTable(stop: AbortSignal, id?: string): Promise<Lease | undefined> {
  const now = new Date();
  const isFree = { OR: [{ leaseExpiresAt: null }, { leaseExpiresAt: { lt: now } }] };
  for (;;) {
    const table = await db.dataTable.findFirst({
      where: { id, queuedAt: { lte: now }, ...isFree },
      orderBy: { queuedAt: "asc" },
    });
    if (!table) return undefined;

    const claim = {
      attempt: table.attempt + 1,
      crashes: table.crashes + (table.leaseExpiresAt ? 1 : 0),
      leaseExpiresAt: leaseEnd(),
    };
    const where = { id: table.id, attempt: table.attempt, queuedAt: table.queuedAt, ...isFree };
    const { count } = await db.dataTable.updateMany({ where, data: claim });
    if (count === 1) return new Lease({ ...table, ...claim }, stop);
  }
}

/**
 * The right to work on one table. Changes gather in `table` and are written together, and only while the
 * attempt number is still this lease's.
 */
export class Lease {
  /** Aborts when the worker stops, or when the table has gone to someone else. */
  readonly signal: AbortSignal;
  /** Written with the next heartbeat. */
  progress: TableProgress | undefined;
  private unsaved: Changes = {};
  private hadRows: boolean;
  private readonly ended = new AbortController();
  private readonly heartbeat: NodeJS.Timeout;
  private readonly onStop = (): void => this.ended.abort(this.stop.reason);

  constructor(
    readonly table: Rows.DataTable,
    private readonly stop: AbortSignal,
  ) {
    this.signal = this.ended.signal;
    this.hadRows = table.current !== null;
    this.heartbeat = setInterval(() => void this.beat(), Math.min(PROGRESS_EVERY_MS, leaseMs() / 3));
    stop.addEventListener("abort", this.onStop);
    if (stop.aborted) this.onStop();
  }

  change(changes: Changes): void {
    Object.assign(this.table, changes);
    Object.assign(this.unsaved, changes);
  }

  note(message: string): void {
    this.change({ log: withEvent(this.table.log, message) });
  }

  report(changes: StoredProblems): void {
    const problems = { ...problemsOf(this.table), ...changes };
    const code = (problems.download ?? problems.import)?.code ?? null;
    this.change({ problem: code && JSON.stringify(problems), problemCode: code });
  }

  /** Throws if the lease is lost. */
  async save(): Promise<void> {
    const { id, attempt, datasetKey, current } = this.table;
    await transaction(async (tx) => {
      const { count } = await tx.dataTable.updateMany({ where: { id, attempt }, data: this.unsaved });
      if (count === 0) throw this.lose();
      if (datasetKey !== null && this.hadRows !== (current !== null)) await touchEntry(tx, datasetKey);
    });
    this.unsaved = {};
    this.hadRows = current !== null;
  }

  /** Saves, and leaves the queue or waits in it for a later check. */
  async finish(checkAt?: Date): Promise<void> {
    const next = { step: checkAt ? "check" : null, queuedAt: checkAt ?? null };
    this.change({ ...next, leaseExpiresAt: null, progress: null, crashes: 0 });
    await this.save();
  }

  /** Hands unfinished work back at once, so that a restart does not count as a crash. */
  async giveBack(): Promise<void> {
    const { id, attempt } = this.table;
    await db.dataTable.updateMany({ where: { id, attempt }, data: { leaseExpiresAt: null, progress: null } });
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.stop.removeEventListener("abort", this.onStop);
  }

  private lose(): unknown {
    this.ended.abort(new Error("The table was changed or taken over while it was being imported."));
    return this.signal.reason;
  }

  private async beat(): Promise<void> {
    const { id, attempt } = this.table;
    try {
      const { count } = await db.dataTable.updateMany({
        where: { id, attempt, leaseExpiresAt: { not: null } },
        data: { leaseExpiresAt: leaseEnd(), progress: this.progress ? JSON.stringify(this.progress) : null },
      });
      if (count === 0) this.lose();
    } catch (error) {
      log().warn({ err: error, tableId: id }, "An import could not renew its lease");
    }
  }
}
