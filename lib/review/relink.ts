import { recordAudit } from "@/lib/audit/record-audit";
import {
  changeDatasets,
  lockDatasets,
  readDocuments,
  REINSTATEMENT,
  withdrawal,
  type DatasetState,
} from "@/lib/catalog/dataset-state";
import { chunks } from "@/lib/catalog/in-batches";
import { db, transaction, type Transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { DatasetDocument } from "@/lib/model/dataset";
import { diffDocuments } from "@/lib/model/diff";
import { AppError } from "@/lib/model/errors";
import type { List, Paging } from "@/lib/model/paging";
import type { Relink, RelinkOffer } from "@/lib/model/review";
import { findPairs, toOffer } from "./relink-offers";

const PAIRS_PER_TRANSACTION = 25;
/** What a move of the source is expected to change, and what re-linking therefore approves. */
const MOVES_WITH_THE_SOURCE = ["identifiers", "slug", "landingPage", "modified"];

export async function listRelinkOffers(
  actor: Actor,
  { id, limit, offset }: Paging & { id: string },
): Promise<List<RelinkOffer>> {
  const pairs = await findPairs(actor, id);
  return { items: pairs.slice(offset, offset + limit).map(toOffer), total: pairs.length };
}

/** Gives each old dataset its successor's record, so that it keeps its URL, approval and overrides. */
export async function relink(actor: Actor, { id, ids }: Relink): Promise<{ relinked: number }> {
  const chosen = ids && new Set(ids);
  const pairs = (await findPairs(actor, id)).filter((pair) => !chosen || chosen.has(pair.old.id));
  const { name, review } = await db.repository.findUniqueOrThrow({ where: { id } });

  let relinked = 0;
  for (const batch of chunks(pairs, PAIRS_PER_TRANSACTION)) {
    await transaction(async (tx) => {
      const locked = await lockDatasets(
        tx,
        batch.flatMap((pair) => [pair.old.key, pair.new.key]),
      );
      if (await tx.job.count({ where: { activeKey: id } })) {
        throw new AppError("conflict", `${name} is being harvested, so re-link when that has ended.`);
      }
      for (const pair of batch) {
        const [old, successor] = [pair.old, pair.new].map(({ key }) =>
          locked.find((state) => state.key === key),
        );
        if (old?.takenDownAt !== null || successor?.takenDownAt !== null || successor.withdrawnAt !== null)
          continue;
        await merge(tx, old, successor, review);
        relinked++;
      }
    });
  }
  await recordAudit(db, actor, {
    action: "repository.relink",
    subjectId: id,
    summary: `Re-linked ${relinked} datasets of ${name}`,
  });
  return { relinked };
}

async function merge(
  tx: Transaction,
  old: DatasetState,
  successor: DatasetState,
  policy: string,
): Promise<void> {
  const documents = await readDocuments(tx.sql, [old.latestRevisionId, successor.latestRevisionId]);
  const last = await tx.revision.findUniqueOrThrow({
    where: { id: old.latestRevisionId },
    select: { verdict: true, decidedAt: true, decidedBy: true, reason: true },
  });
  const { id: _id, ...incoming } = await tx.revision.findUniqueOrThrow({
    where: { id: successor.latestRevisionId },
  });

  const inherits =
    incoming.verdict === "pending" &&
    onlyMoved(documents.get(old.latestRevisionId), documents.get(successor.latestRevisionId));
  const waived = incoming.verdict === "pending" && policy !== "all" && old.publishedRevisionId !== null;
  const judged = inherits ? last : waived ? { verdict: "approved", decidedAt: new Date() } : {};
  const revision = await tx.revision.create({
    data: { ...incoming, ...judged, datasetKey: old.key, createdAt: new Date() },
    select: { id: true, verdict: true },
  });

  // The two swap remote ids, by way of a third since each is unique.
  await tx.sql.update("Dataset", "key", [{ key: successor.key, remoteId: `\n${successor.id}` }]);
  await tx.sql.update("Dataset", "key", [{ key: old.key, remoteId: successor.remoteId }]);
  await tx.sql.update("Dataset", "key", [{ key: successor.key, remoteId: old.remoteId }]);
  await changeDatasets(tx, [
    { before: successor, set: withdrawal("relink") },
    {
      before: { ...old, remoteId: successor.remoteId },
      set: {
        ...REINSTATEMENT,
        latestRevisionId: revision.id,
        publishedRevisionId: revision.verdict === "approved" ? revision.id : old.publishedRevisionId,
        pendingAt: revision.verdict === "pending" ? Date.now() : null,
      },
    },
  ]);
}

function onlyMoved(before: DatasetDocument | undefined, after: DatasetDocument | undefined): boolean {
  return diffDocuments(before, after).every(({ field }) => MOVES_WITH_THE_SOURCE.includes(field));
}
