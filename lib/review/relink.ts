import { beginAudit, nameDatasets } from "@/lib/audit/record-audit";
import {
  changeDatasets,
  lockDatasets,
  REINSTATEMENT,
  withdrawal,
  type DatasetState,
} from "@/lib/catalog/dataset-state";
import { isLive } from "@/lib/catalog/dataset-status";
import { judgeRevision } from "@/lib/catalog/judge-revision";
import { readDocuments } from "@/lib/catalog/read-document";
import { db, transaction, type Transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { editable } from "@/lib/editable";
import { upgradeDatasets } from "@/lib/harvest/upgrade/upgrade-datasets";
import { message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import type { Actor } from "@/lib/model/account/actor";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { diffDocuments } from "@/lib/model/dataset/diff";
import type { Relink, RelinkOffers } from "@/lib/model/dataset/review";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { Paging } from "@/lib/model/paging";
import { findPairs, type Pair, toOffer } from "./relink-offers";

const PAIRS_PER_TRANSACTION = 25;
/** What a move of the source is expected to change, and what re-linking therefore approves. */
const MOVES_WITH_THE_SOURCE = ["identifiers", "slug", "landingPage", "modified"];

const MATCHES = editable<{ id: string; pairs: string[] }>(() => message("review.relink.subject"), {
  pairs: { label: message("review.relink.matches"), show: ({ pairs }) => pairs.length },
});

/** Re-linking publishes the successor's record, so the very revision counts. */
const asOffered = (id: string, pairs: Pair[]): { id: string; pairs: string[] } => ({
  id,
  pairs: pairs.map((pair) => `${pair.old.key} ${pair.new.latestRevisionId}`),
});

export async function listRelinkOffers(
  actor: Actor,
  { id, limit, offset }: Paging & { id: string },
): Promise<RelinkOffers> {
  const pairs = await findPairs(actor, "dataset.read", id);
  const items = pairs.slice(offset, offset + limit).map(toOffer);
  return { items, total: pairs.length, etag: MATCHES.etag(asOffered(id, pairs)) };
}

/** Gives each old dataset its successor's record, so that it keeps its URL, approval and overrides. */
export async function relink(
  actor: Actor,
  { id, ids }: Relink,
  ifMatch?: IfMatch,
): Promise<{ relinked: number }> {
  const offered = await findPairs(actor, "dataset.decide", id);
  MATCHES.requireUnchanged(asOffered(id, offered), ifMatch);
  const chosen = ids && new Set(ids);
  const { name, review } = await db.repository.findUniqueOrThrow({ where: { id } });

  let relinked = 0;
  let eventId: number | undefined;
  for (const batch of chunks(
    offered.filter((pair) => chosen?.has(pair.old.id) ?? true),
    PAIRS_PER_TRANSACTION,
  )) {
    const keys = batch.flatMap((pair) => [pair.old.key, pair.new.key]);
    // A revision is about to pass from one to the other, so both must be of one version.
    await upgradeDatasets(await db.dataset.findMany({ where: { key: { in: keys } } }));
    await transaction(async (tx) => {
      const locked = await lockDatasets(tx, keys);
      if (await tx.job.count({ where: { activeKey: id } })) {
        throw new AppError("conflict", message("review.relink.beingHarvested", { name }));
      }
      const merged: number[] = [];
      for (const pair of batch) {
        const [old, successor] = [pair.old, pair.new].map(({ key, latestRevisionId }) =>
          locked.find((state) => state.key === key && state.latestRevisionId === latestRevisionId),
        );
        if (old?.takenDownAt !== null || !successor || !isLive(successor)) continue;
        await merge(tx, old, successor, review);
        merged.push(old.key);
      }
      if (merged.length === 0) return;

      relinked += merged.length;
      const summary = message("review.relink.done", { count: relinked, name });
      eventId ??= await beginAudit(tx, actor, { action: "repository.relink", subjectId: id, summary });
      await tx.auditEvent.update({ where: { id: eventId }, data: { summary: toStored(summary) } });
      await nameDatasets(tx, eventId, merged);
    });
  }
  return { relinked };
}

async function merge(
  tx: Transaction,
  old: DatasetState,
  successor: DatasetState,
  policy: string,
): Promise<void> {
  const documents = await readDocuments(tx.query, [old.latestRevisionId, successor.latestRevisionId]);
  const last = await tx.revision.findUniqueOrThrow({
    where: { id: old.latestRevisionId },
    select: { verdict: true, decidedAt: true, decidedBy: true, reason: true, decisionId: true },
  });
  const { id: _id, ...incoming } = await tx.revision.findUniqueOrThrow({
    where: { id: successor.latestRevisionId },
  });

  const now = new Date();
  const isSameRecord = onlyMoved(
    documents.get(old.latestRevisionId),
    documents.get(successor.latestRevisionId),
  );
  const { judgement, pendingAt } =
    incoming.verdict === "pending"
      ? judgeRevision({ isSameRecord }, { ...old, ...last }, policy, now)
      : { judgement: {}, pendingAt: null };
  const revision = await tx.revision.create({
    data: { ...incoming, ...judgement, datasetKey: old.key, createdAt: now },
    select: { id: true, verdict: true },
  });

  // The two swap remote ids, by way of a third since each is unique.
  const aside = { ...withdrawal("relink"), remoteId: `\n${successor.id}` };
  const set = {
    ...REINSTATEMENT,
    remoteId: successor.remoteId,
    latestRevisionId: revision.id,
    publishedRevisionId: revision.verdict === "approved" ? revision.id : old.publishedRevisionId,
    pendingAt,
  };
  await changeDatasets(tx, [{ before: successor, set: aside }]);
  await changeDatasets(tx, [{ before: old, set }]);
  await changeDatasets(tx, [{ before: { ...successor, ...aside }, set: { remoteId: old.remoteId } }]);
}

function onlyMoved(before: DatasetDocument | undefined, after: DatasetDocument | undefined): boolean {
  return diffDocuments(before, after).every(({ field }) => MOVES_WITH_THE_SOURCE.includes(field));
}
