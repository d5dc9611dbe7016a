import { BATCH_SIZE } from "../listing/read-listing";
import type { PreparedBatch } from "./prepare-batch";

/**
 * Stores batches in order while their reader goes on. Those that arrive during one transaction share the
 * next, so a source with small pages costs no more commits than one with large ones.
 */
export class StoreQueue {
  #waiting: PreparedBatch | undefined;
  /** Settles when the batch that is being stored is, and stays rejected once one has failed. */
  #storing: Promise<void> | undefined;

  constructor(
    private readonly store: (batch: PreparedBatch) => Promise<void>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** Returns when there is room for more. */
  async add(batch: PreparedBatch): Promise<void> {
    if (this.#waiting && sizeOf(this.#waiting) + sizeOf(batch) > BATCH_SIZE) await this.#storing;
    this.#waiting = this.#waiting ? joined(this.#waiting, batch) : batch;
    if (!this.#storing) this.#storeNext();
    else if (sizeOf(this.#waiting) >= BATCH_SIZE) await this.#storing;
  }

  async drain(): Promise<void> {
    while (this.#storing) await this.#storing;
  }

  #storeNext(): void {
    const batch = this.#waiting;
    this.#waiting = undefined;
    this.#storing = batch && this.store(batch).then(() => this.#storeNext());
    this.#storing?.catch(this.onFailure);
  }
}

const sizeOf = (batch: PreparedBatch): number => batch.items.length;

function joined(first: PreparedBatch, second: PreparedBatch): PreparedBatch {
  return {
    items: [...first.items, ...second.items],
    marks: [...first.marks, ...second.marks],
    drafts: [...first.drafts, ...second.drafts],
    known: new Map([...first.known, ...second.known]),
    position: second.position,
    total: second.total ?? first.total,
    sourceTime: first.sourceTime,
  };
}
