import { setImmediate as nextTurn } from "node:timers/promises";
import { db, transaction, type Rows, type Transaction } from "@/lib/db";
import { releaseHolds, restoreHolds, type BeforeRelease } from "./holds";
import { giveVerdicts, revokeVerdicts, type BeforeVerdict } from "./verdicts";

export interface DecisionRequest {
  asOf: number;
  reason: string | null;
}

const VERDICTS: Record<string, "approved" | "rejected" | undefined> = {
  approve: "approved",
  reject: "rejected",
};

/** Works through a decision, or its undoing, one batch a transaction. Any number of processes may join in. */
export async function carryOut(
  id: string,
  keepGoing: (batchesDone: number) => boolean = () => true,
): Promise<void> {
  for (let batches = 0; keepGoing(batches) && (await transaction((tx) => step(tx, id))); batches++)
    await nextTurn();
}

/** Finishes the decisions that were too large for their request, or whose process stopped. */
export async function carryOutOpenDecisions(signal: AbortSignal): Promise<void> {
  const open = await db.decision.findMany({
    where: { endedAt: null },
    select: { id: true },
    orderBy: { createdAt: "asc" },
  });
  for (const { id } of open) await carryOut(id, () => !signal.aborted);
}

/** Returns whether there is more to do. */
async function step(tx: Transaction, id: string): Promise<boolean> {
  await tx.sql.lock(`decision ${id}`);
  const decision = await tx.decision.findUniqueOrThrow({ where: { id } });
  const [batch, another] = await tx.decisionBatch.findMany({
    where: { decisionId: id, before: decision.undoneAt ? { not: null } : null },
    orderBy: { id: "asc" },
    take: 2,
  });

  const keys = batch ? (JSON.parse(batch.keys) as number[]) : [];
  let { done, changed } = decision;
  if (batch?.before) {
    await revert(tx, decision, batch.before);
    await tx.decisionBatch.delete({ where: { id: batch.id } });
    done -= keys.length;
  } else if (batch) {
    const befores = await apply(tx, decision, keys);
    await tx.decisionBatch.update({
      where: { id: batch.id },
      data: { before: JSON.stringify(befores) },
      select: { id: true },
    });
    done += keys.length;
    changed += befores.length;
  }
  await tx.decision.update({
    where: { id },
    data: { done, changed, endedAt: another ? null : (decision.endedAt ?? new Date()) },
  });
  return another !== undefined;
}

function apply(tx: Transaction, decision: Rows.Decision, keys: number[]): Promise<object[]> {
  const { asOf, reason } = JSON.parse(decision.request) as DecisionRequest;
  const verdict = VERDICTS[decision.action];
  if (!verdict) return releaseHolds(tx, keys, decision.action === "confirm-withdrawal", asOf);
  return giveVerdicts(
    tx,
    keys,
    { verdict, reason, decidedBy: decision.decidedBy, decidedAt: decision.createdAt.getTime() },
    asOf,
  );
}

function revert(tx: Transaction, { action, createdAt }: Rows.Decision, before: string): Promise<void> {
  const verdict = VERDICTS[action];
  return verdict
    ? revokeVerdicts(tx, JSON.parse(before) as BeforeVerdict[], verdict, createdAt.getTime())
    : restoreHolds(tx, JSON.parse(before) as BeforeRelease[], action === "confirm-withdrawal", createdAt);
}
