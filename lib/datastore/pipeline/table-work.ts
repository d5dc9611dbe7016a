import { db, type Rows, type Transaction, transaction } from "@/lib/db";
import type { Message } from "@/lib/messages/message";
import type { TableProgress } from "@/lib/model/table/table";
import { discardFiles, keepFiles, putFile, type PutOptions } from "@/lib/storage/inventory";
import { StoreError } from "@/lib/storage/store";
import { type Lease, LeaseLost } from "@/lib/tasks/lease";
import { queueTasks } from "@/lib/tasks/queue-tasks";
import { attempt } from "@/lib/tasks/repeat";
import { hostOf, PRIORITY } from "@/lib/tasks/task";
import { announceTables } from "../announce-tables";
import { chiefProblem, problemsOf, type StoredProblems, withEvent } from "../table-record";
import { DOWNLOAD, IMPORT, type Import, NOT_STARTED, tableKey } from "./queue";
import { filesInUse } from "./table-files";

type Changes = Partial<Omit<Rows.DataTable, "id">>;

const PROGRESS_EVERY_MS = 1000;

/** One task's changes to a table. They gather in `table`, and are saved together while the lease holds. */
export class TableWork {
  readonly signal: AbortSignal;
  /** Written once a second. */
  progress: TableProgress | undefined;

  #unsaved: Changes = {};
  #consequences: ((tx: Transaction) => Promise<void>)[] = [];
  /** The keys of the files that this task has put in the store, and that no saved row names. */
  #unnamed = new Set<string>();
  #hadRows: boolean;

  constructor(
    readonly table: Rows.DataTable,
    readonly lease: Lease,
  ) {
    this.signal = lease.signal;
    this.#hadRows = table.current !== null;
  }

  /** Shows the table as under way, until the lease ends. */
  async begin(): Promise<void> {
    const { id, step } = this.table;
    const startedAt = new Date();
    this.change({ startedAt, step: step ?? "check" });
    if (problemsOf(this.table).store) this.report({ store: undefined });
    await this.save();

    const showProgress = async (): Promise<unknown> =>
      this.progress &&
      db.dataTable.updateMany({
        where: { id, startedAt },
        data: { progress: JSON.stringify(this.progress) },
      });
    const timer = setInterval(
      () => void attempt("show an import's progress", showProgress),
      PROGRESS_EVERY_MS,
    );
    this.signal.addEventListener("abort", () => clearInterval(timer));
    if (this.signal.aborted) clearInterval(timer);
  }

  change(changes: Changes): void {
    Object.assign(this.table, changes);
    Object.assign(this.#unsaved, changes);
  }

  /** For a write that must happen if, and only if, the changes so far are saved. */
  whenSaved(write: (tx: Transaction) => Promise<void>): void {
    this.#consequences.push(write);
  }

  /** The file is kept if a change that names it is saved. */
  putFile(key: string, file: string, options?: Pick<PutOptions, "copy" | "cache">): Promise<void> {
    this.#unnamed.add(key);
    return putFile(key, file, { ...options, tableId: this.table.id, signal: this.signal });
  }

  /** A stopped worker or an absent store says nothing about the table, so neither is recorded as its failure. */
  throwUnlessFileIsAtFault(error: unknown): void {
    this.signal.throwIfAborted();
    if (error instanceof StoreError) throw error;
  }

  /** For when the task ends, however it went. */
  discardUnnamedFiles(): Promise<void> {
    return discardFiles([...this.#unnamed]);
  }

  note(message: Message): void {
    this.change({ log: withEvent(this.table, message) });
  }

  report(changes: StoredProblems): void {
    const problems = { ...problemsOf(this.table), ...changes };
    const code = chiefProblem(problems)?.code ?? null;
    this.change({ problem: code && JSON.stringify(problems), problemCode: code });
  }

  /** Throws if the lease is lost. */
  async save(): Promise<void> {
    const { id, datasetKey, current } = this.table;
    const named =
      this.#unnamed.size > 0 ? filesInUse(this.table).filter((key) => this.#unnamed.has(key)) : [];
    await transaction(async (tx) => {
      const { count } = await tx.dataTable.updateMany({ where: { id }, data: this.#unsaved });
      if (count === 0) throw new LeaseLost("The table was deleted.");
      await this.lease.confirm(tx);
      await keepFiles(tx, named);
      if (datasetKey !== null && this.#hadRows !== (current !== null)) await announceTables(tx, datasetKey);
      for (const write of this.#consequences) await write(tx);
    });
    for (const key of named) this.#unnamed.delete(key);
    this.#unsaved = {};
    this.#consequences = [];
    this.#hadRows = current !== null;
  }

  /** Saves, and passes the table on to whichever worker has an import slot free. */
  async queueImport(input: Import): Promise<void> {
    const { key, priority } = this.lease.task;
    this.change(NOT_STARTED);
    this.whenSaved((tx) => queueTasks(tx, IMPORT, [{ key, input, priority }]));
    await this.save();
  }

  /** Saves, and ends the task or has the link checked again later. */
  async finish(checkAt?: Date): Promise<void> {
    const { id, url } = this.table;
    const check = {
      key: tableKey(id),
      input: { id },
      host: hostOf(url),
      priority: PRIORITY.routine,
      dueAt: checkAt,
    };
    this.change({ ...NOT_STARTED, step: null });
    this.whenSaved((tx) => (checkAt ? queueTasks(tx, DOWNLOAD, [check]) : this.lease.finish(tx)));
    await this.save();
  }

  /** Saves, and has the same task run again later. */
  async postpone(dueAt: Date): Promise<void> {
    this.change(NOT_STARTED);
    this.whenSaved((tx) => this.lease.release({ dueAt }, tx));
    await this.save();
  }

  /** Shows the table as waiting again, when its worker stops. */
  async putDown(): Promise<void> {
    const { id, startedAt } = this.table;
    await db.dataTable.updateMany({ where: { id, startedAt }, data: NOT_STARTED });
  }
}
