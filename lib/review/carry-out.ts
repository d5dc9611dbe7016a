import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { nameDatasets } from "@/lib/audit/record-audit";
import { type Rows, type Transaction, transaction } from "@/lib/db";
import { parseJsonColumn, parseKeys } from "@/lib/db/json-column";
import { toStored } from "@/lib/messages/stored";
import { wakeTask } from "@/lib/tasks/queue-tasks";
import { type Handler, PRIORITY } from "@/lib/tasks/task";
import { effectOf, summarise, termsOf } from "./decision-kinds";
import type { UndoPlan } from "./effect";

/** Works through a decision, or its undoing, one batch a transaction. Any number of processes may join in. */
export async function carryOut(
  id: string,
  keepGoing: (batchesDone: number) => boolean = () => true,
): Promise<void> {
  for (let batches = 0; keepGoing(batches) && (await transaction((tx) => carryOutBatch(tx, id))); batches++)
    await nextTurn();
}

/** Finishes a decision that was too large for its request, or whose process stopped. */
export const decisionHandler: Handler<{ id: string }> = {
  id: "decision",
  input: z.object({ id: z.string() }),
  slots: () => 4,
  async run({ id }, { signal }) {
    await carryOut(id, () => !signal.aborted);
    signal.throwIfAborted();
  },
  retrySeconds: [1, 10, 60],
};

/** Does the first batch with the decision itself, and makes sure that the rest will be done. */
export async function beginToCarryOut(tx: Transaction, id: string): Promise<void> {
  if (await carryOutBatch(tx, id))
    await wakeTask(tx, decisionHandler, { key: `decision ${id}`, input: { id }, priority: PRIORITY.asked });
}

/** Returns whether there is more to do. */
async function carryOutBatch(tx: Transaction, id: string): Promise<boolean> {
  await tx.sql.lock(`decision ${id}`);
  const decision = await tx.decision.findUnique({ where: { id } });
  if (!decision || decision.endedAt) return false;
  const [batch, another] = await tx.decisionBatch.findMany({
    where: { decisionId: id, before: decision.undoneAt ? { not: null } : null },
    orderBy: { id: "asc" },
    take: 2,
  });

  const keys = parseKeys(batch?.keys);
  const changed = !batch
    ? []
    : await (decision.undoneAt ? undo(tx, decision, batch) : apply(tx, decision, batch));
  const progress = decision.undoneAt
    ? { done: { decrement: keys.length }, restored: { increment: changed.length } }
    : { done: { increment: keys.length }, changed: { increment: changed.length } };
  const endedAt = another ? null : new Date();
  await report(tx, await tx.decision.update({ where: { id }, data: { ...progress, endedAt } }), changed);
  return another !== undefined;
}

async function apply(
  tx: Transaction,
  decision: Rows.Decision,
  { id, keys }: Rows.DecisionBatch,
): Promise<number[]> {
  const befores = await effectOf(decision).apply(tx, parseKeys(keys), termsOf(decision));
  await tx.decisionBatch.update({
    where: { id },
    data: { before: JSON.stringify(befores) },
    select: { id: true },
  });
  return befores.map(({ key }) => key);
}

async function undo(tx: Transaction, decision: Rows.Decision, batch: Rows.DecisionBatch): Promise<number[]> {
  const plan = await planUndo(tx, decision, batch);
  await plan.carryOut();
  await tx.decisionBatch.delete({ where: { id: batch.id } });
  return plan.keys;
}

export function planUndo(
  tx: Transaction,
  decision: Rows.Decision,
  { before }: Rows.DecisionBatch,
): Promise<UndoPlan> {
  const effect = effectOf(decision);
  return effect.planUndo(tx, parseJsonColumn(effect.Before.array(), before) ?? [], termsOf(decision));
}

/** The audit entry grows with each batch, so it never claims more than has happened. One for nothing is dropped. */
async function report(tx: Transaction, decision: Rows.Decision, changed: number[]): Promise<void> {
  const action = decision.undoneAt ? "decision.undo" : `dataset.${decision.action}`;
  const entry = await tx.auditEvent.findFirst({
    where: { decisionId: decision.id, action },
    select: { id: true },
  });
  if (!entry) return;
  if (decision.endedAt && !decision.undoneAt && decision.changed === 0) {
    await tx.auditEvent.delete({ where: entry });
    return;
  }
  await tx.auditEvent.update({
    where: entry,
    data: { summary: toStored(summarise(decision)) },
    select: { id: true },
  });
  await nameDatasets(tx, entry.id, changed);
}
