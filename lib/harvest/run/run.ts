import type { CompareOptions } from "@/lib/catalog/compare-records";
import { lockRepository } from "@/lib/catalog/dataset-state";
import type { IsTakenDown } from "@/lib/catalog/takedowns";
import { db, type Prisma, type Rows, type Transaction, transaction } from "@/lib/db";
import type { Lease } from "@/lib/tasks/lease";
import type { Ledger } from "../listing/ledger";
import type { SeenRecords } from "../listing/seen-records";
import type { Progress } from "./progress";

/** What the steps of one attempt at a job share. */
export interface Run {
  job: Rows.Job;
  repository: Rows.Repository;
  lease: JobLease;
  progress: Progress;
  seen: SeenRecords;
  ledger: Ledger;
  /** How many records this attempt has met that the source did not have before. */
  arrivals: number;
  isTakenDown: IsTakenDown;
  compare: CompareOptions;
  /** Keys of datasets that the source said it has deleted. */
  deleted: Set<number>;
  /** Keys of datasets whose record is still listed but no longer counts as a dataset. */
  dropped: Set<number>;
}

/** How one attempt at a job writes. */
export interface JobLease {
  signal: AbortSignal;
  /** Runs `work` under the repository's lock, and only while this attempt still owns the job. */
  write<Result>(work: (tx: Transaction) => Promise<Result>, options?: { advanced: boolean }): Promise<Result>;
  /** Changes the job's row alone, if this attempt still owns it. */
  note(data: Prisma.JobUpdateManyMutationInput): Promise<unknown>;
}

export function jobLease({ id, repositoryId }: Rows.Job, lease: Lease): JobLease {
  return {
    signal: lease.signal,
    write: (work, options = { advanced: true }) =>
      transaction(async (tx) => {
        await lockRepository(tx, repositoryId);
        await lease.confirm(tx, options);
        return work(tx);
      }),
    note: (data) =>
      db.job.updateMany({ where: { id, attempt: lease.task.attempt, status: "running" }, data }),
  };
}
