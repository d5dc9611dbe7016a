import { lockRepository } from "@/lib/catalog/dataset-state";
import { config } from "@/lib/config";
import { db, sql, transaction, type Rows, type Transaction } from "@/lib/db";
import { endJob } from "./end-job";

/** Tries in a row that got no further. Storing a page starts the count again. */
const MAX_CRASHES = 3;

export function leaseEnd(): Date {
  return new Date(Date.now() + config().HARVEST_LEASE_SECONDS * 1000);
}

/** Jobs that wait for a worker, oldest first: queued ones, and those whose worker has gone quiet. */
export function claimableJobs(limit: number): Promise<{ id: string; attempt: number }[]> {
  return sql.all(
    `SELECT "id", "attempt" FROM "Job"
     WHERE "status" IN ('queued', 'running') AND ("status" = 'queued' OR "leaseExpiresAt" <= ?)
     ORDER BY "queuedAt" LIMIT ?`,
    [new Date(), limit],
  );
}

/** Takes a job's lease. Returns nothing when another worker has it, or when it has used up its tries. */
export async function claimJob(id: string): Promise<Rows.Job | undefined> {
  const job = await db.job.findUnique({ where: { id }, select: { repositoryId: true } });
  if (!job) return undefined;
  return transaction(async (tx) => {
    await lockRepository(tx, job.repositoryId);
    return claimInTransaction(tx, id);
  });
}

export async function claimInTransaction(tx: Transaction, id: string): Promise<Rows.Job | undefined> {
  const now = new Date();
  const job = await tx.job.findFirst({
    where: { id, OR: [{ status: "queued" }, { status: "running", leaseExpiresAt: { lte: now } }] },
  });
  if (!job) return undefined;

  const crashes = job.crashes + (job.status === "running" ? 1 : 0);
  if (crashes >= MAX_CRASHES) {
    const cause = job.error ? `The last error was: ${job.error}` : "It may have run out of memory.";
    const error = `The worker stopped ${MAX_CRASHES} times at the same point of this job. ${cause}`;
    const problem = {
      error,
      errorCode: "worker-died",
      remedy: "retry",
      trace: job.trace ?? undefined,
    } as const;
    await endJob(tx, id, { status: "failed", problem });
    return undefined;
  }

  return tx.job.update({
    where: { id },
    data: {
      status: "running",
      attempt: job.attempt + 1,
      crashes,
      leaseExpiresAt: leaseEnd(),
      startedAt: job.startedAt ?? now,
      error: null,
      trace: null,
    },
  });
}
