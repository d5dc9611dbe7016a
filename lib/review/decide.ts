import { z } from "zod";
import { recordAudit } from "@/lib/audit/record-audit";
import { requireDatasetsUnchanged } from "@/lib/catalog/editable-dataset";
import { db, type Models, query, type Rows, type Transaction, transaction } from "@/lib/db";
import { chunks, BATCH_SIZE } from "@/lib/db/in-batches";
import { parseJsonColumn } from "@/lib/db/json-column";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { type Actor, authoriseSomewhere, scope } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { Decide, DecisionAction, DecisionView } from "@/lib/model/dataset/review";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { noSuchRepository } from "@/lib/repositories/find-repository";
import { carryOut, beginToCarryOut, planUndo } from "./carry-out";
import { matchingKeys } from "./dataset-filter";
import { summarise } from "./decision-kinds";
import type { DecisionRequest } from "./effect";

/** This many datasets are dealt with before the reply. A worker does the rest. */
const AT_ONCE = 1000;
const BATCHES_AT_ONCE = AT_ONCE / BATCH_SIZE;

const DECISION = editable<Rows.Decision>(() => message("review.decision.subject"), {
  undoneAt: message("review.decision.undone"),
});

export async function decide(
  actor: Actor,
  action: DecisionAction,
  input: Decide,
  ifMatch?: IfMatch,
): Promise<DecisionView> {
  const { ids, asOf, reason, waiting, repositoryId } = input;
  const until = asOf ? new Date(asOf) : new Date();
  const keys = await chosenKeys(actor, action, input, until);
  const repositoryIds = JSON.stringify(await repositoriesOf(keys));
  const request: DecisionRequest = {
    asOf: until.getTime(),
    reason: reason || null,
    overturns: waiting ? waiting === "rejected" : ids !== undefined,
  };

  const id = await transaction(async (tx) => {
    await requireDatasetsUnchanged(tx, keys, ifMatch);
    const decision = await tx.decision.create({
      data: {
        action,
        request: JSON.stringify(request),
        decidedBy: actor.name,
        repositoryIds,
        total: keys.length,
      },
    });
    await tx.sql.insert(
      "DecisionBatch",
      chunks(keys).map((batch) => ({ decisionId: decision.id, keys: JSON.stringify(batch) })),
    );
    await recordAudit(tx, actor, {
      action: `dataset.${action}`,
      subjectId: ids?.length === 1 ? ids[0] : repositoryId,
      summary: summarise(decision),
      decisionId: decision.id,
    });
    await beginToCarryOut(tx, decision.id);
    return decision.id;
  });
  await carryOut(id, (more) => 1 + more < BATCHES_AT_ONCE);
  return viewOf(await db.decision.findUniqueOrThrow({ where: { id } }));
}

async function chosenKeys(
  actor: Actor,
  action: DecisionAction,
  input: Decide,
  until: Date,
): Promise<number[]> {
  const { ids, except, ...filter } = input;
  const repository = scope(actor, "dataset.decide");
  if (
    filter.repositoryId &&
    !(await db.repository.count({ where: { id: filter.repositoryId, ...repository } }))
  ) {
    throw noSuchRepository();
  }
  if (
    ids?.length &&
    !(await db.dataset.findFirst({ where: { id: { in: ids }, repository }, select: { id: true } }))
  ) {
    throw new AppError("not_found", message("review.decision.noSuchDatasets"));
  }

  // A named dataset that has left its tab still counts, so that the reply can say that it was passed over.
  if (ids) return matchingKeys(actor, "dataset.decide", { ...input, waiting: undefined });
  const since = action === "approve" || action === "reject" ? "pendingAt" : "heldAt";
  const waitedBy = filter.waiting === "rejected" ? undefined : ({ since, time: until } as const);
  return matchingKeys(actor, "dataset.decide", { ...filter, except, waitedBy });
}

export async function undoDecision(
  actor: Actor,
  { id }: { id: string },
  ifMatch?: IfMatch,
): Promise<DecisionView> {
  await transaction(async (tx) => {
    await tx.sql.lock(`decision ${id}`);
    const decision = await findDecision(tx, actor, id);
    DECISION.requireUnchanged(decision, ifMatch);
    if (decision.undoneAt) throw new AppError("conflict", message("review.decision.alreadyUndone"));
    // One that is still being carried out is worth stopping, whatever has become of its first datasets.
    if (decision.endedAt) await requireSomethingToUndo(tx, decision);

    const undoing = await tx.decision.update({
      where: { id },
      data: { undoneAt: new Date(), endedAt: null },
    });
    await recordAudit(tx, actor, {
      action: "decision.undo",
      subjectId: id,
      summary: summarise(undoing),
      decisionId: id,
    });
    await beginToCarryOut(tx, id);
  });
  await carryOut(id, (more) => 1 + more < BATCHES_AT_ONCE);
  return getDecision(actor, { id });
}

async function requireSomethingToUndo(tx: Transaction, decision: Rows.Decision): Promise<void> {
  if (decision.changed === 0) throw new AppError("conflict", message("review.decision.changedNothing"));
  for (const batch of await tx.decisionBatch.findMany({
    where: { decisionId: decision.id },
    select: { id: true },
  })) {
    const { keys } = await planUndo(tx, decision, await tx.decisionBatch.findUniqueOrThrow({ where: batch }));
    if (keys.length > 0) return;
  }
  throw new AppError("conflict", message("review.decision.overtaken", { count: decision.changed }));
}

async function repositoriesOf(keys: number[]): Promise<string[]> {
  const rows = await query
    .selectFrom("Dataset")
    .select("repositoryId")
    .distinct()
    .where("key", "in", keys)
    .execute();
  return rows.map(({ repositoryId }) => repositoryId);
}

async function findDecision(models: Models, actor: Actor, id: string): Promise<Rows.Decision> {
  authoriseSomewhere(actor, "dataset.decide");
  const decision = await models.decision.findUnique({ where: { id } });
  if (decision && (await coversOnlyTheirs(models, actor, decision))) return decision;
  throw new AppError("not_found", message("review.decision.notFound"));
}

/** Goes by who owns its repositories now, since one may have been transferred. */
async function coversOnlyTheirs(models: Models, actor: Actor, decision: Rows.Decision): Promise<boolean> {
  if (can(actor, "dataset.decide")) return true;
  const ids = parseJsonColumn(z.array(z.string()), decision.repositoryIds);
  const theirs = await models.repository.count({
    where: { id: { in: ids }, ...scope(actor, "dataset.decide") },
  });
  return theirs > 0 && theirs === ids.length;
}

export async function getDecision(actor: Actor, { id }: { id: string }): Promise<DecisionView> {
  return viewOf(await findDecision(db, actor, id));
}

function viewOf(decision: Rows.Decision): DecisionView {
  const { id, action, decidedBy, total, done, changed, restored } = decision;
  return {
    id,
    action: action as DecisionAction,
    decidedBy,
    total,
    done,
    changed,
    restored,
    finished: decision.endedAt !== null,
    undone: decision.undoneAt !== null,
    createdAt: decision.createdAt.toISOString(),
    etag: DECISION.etag(decision),
  };
}
