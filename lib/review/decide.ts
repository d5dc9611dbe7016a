import { recordAudit } from "@/lib/audit/record-audit";
import { DATASETS_PER_TRANSACTION } from "@/lib/catalog/dataset-state";
import { chunks } from "@/lib/catalog/in-batches";
import { db, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { plural } from "@/lib/model/count-words";
import { AppError } from "@/lib/model/errors";
import type { Decide, DecisionAction, DecisionView } from "@/lib/model/review";
import { noSuchRepository } from "@/lib/repositories/find-repository";
import { carryOut, type DecisionRequest } from "./carry-out";
import { type Condition, matchingKeys } from "./dataset-filter";

/** This many datasets are dealt with before the reply. A worker does the rest. */
const AT_ONCE = 1000;
const firstBatches = (done: number): boolean => done < AT_ONCE / DATASETS_PER_TRANSACTION;

const SUMMARIES: Record<DecisionAction, string> = {
  approve: "Approved",
  reject: "Rejected",
  "confirm-withdrawal": "Confirmed the withdrawal of",
  "dismiss-withdrawal": "Dismissed the withdrawal of",
};

export async function decide(actor: Actor, action: DecisionAction, input: Decide): Promise<DecisionView> {
  const { ids, asOf, reason, ...filter } = input;
  if (filter.repositoryId && !(await db.repository.count({ where: { id: filter.repositoryId } }))) {
    throw noSuchRepository();
  }

  const until = asOf ? new Date(asOf) : new Date();
  const column = action === "approve" || action === "reject" ? "pendingAt" : "heldAt";
  const scope: Condition = ids
    ? [`d."id" IN (?)`, ids]
    : [`d."${column}" <= ? AND d."withdrawnAt" IS NULL`, until];
  const keys = await matchingKeys(actor, filter, [scope]);
  if (ids?.length && keys.length === 0 && !(await db.dataset.count({ where: { id: { in: ids } } }))) {
    throw new AppError("not_found", "None of those datasets exists.");
  }

  const request: DecisionRequest = { asOf: until.getTime(), reason: reason || null };
  const { id } = await transaction(async (tx) => {
    const decision = await tx.decision.create({
      data: { action, request: JSON.stringify(request), decidedBy: actor.name, total: keys.length },
    });
    await tx.sql.insert(
      "DecisionBatch",
      chunks(keys).map((batch) => ({ decisionId: decision.id, keys: JSON.stringify(batch) })),
    );
    await recordAudit(tx, actor, {
      action: `dataset.${action}`,
      subjectId: ids?.length === 1 ? ids[0] : filter.repositoryId,
      summary: `${SUMMARIES[action]} ${plural(keys.length, "dataset")}${reason ? `: ${reason}` : ""}`,
      details: { decisionId: decision.id, ...filter, ids, asOf: until },
    });
    return decision;
  });

  await carryOut(id, firstBatches);
  return getDecision(actor, { id });
}

export async function undoDecision(actor: Actor, { id }: { id: string }): Promise<DecisionView> {
  const { action, total } = await getDecision(actor, { id });
  await transaction(async (tx) => {
    await tx.sql.lock(`decision ${id}`);
    const marked = await tx.decision.updateMany({
      where: { id, undoneAt: null },
      data: { undoneAt: new Date(), endedAt: null },
    });
    if (marked.count === 0) throw new AppError("conflict", "That decision has already been undone.");
    await recordAudit(tx, actor, {
      action: "decision.undo",
      subjectId: id,
      summary: `Undid: ${SUMMARIES[action]} ${plural(total, "dataset")}`,
    });
  });
  await carryOut(id, firstBatches);
  return getDecision(actor, { id });
}

export async function getDecision(_actor: Actor, { id }: { id: string }): Promise<DecisionView> {
  const decision = await db.decision.findUnique({ where: { id } });
  if (!decision) throw new AppError("not_found", "That decision does not exist, or is too old to undo.");
  const { action, decidedBy, total, done, changed } = decision;
  return {
    id,
    action: action as DecisionAction,
    decidedBy,
    total,
    done,
    changed,
    finished: decision.endedAt !== null,
    undone: decision.undoneAt !== null,
    createdAt: decision.createdAt.toISOString(),
  };
}
