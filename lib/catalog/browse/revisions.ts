import { db, type Prisma } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { diffDocuments } from "@/lib/model/dataset/diff";
import type { ByRevision, ListRevisions, RevisionDetail, RevisionSummary } from "@/lib/model/dataset/view";
import { AppError } from "@/lib/model/errors";
import type { List } from "@/lib/model/paging";
import { isPublic } from "../dataset-status";
import { type VisibleDataset, visibleDataset, visibleDocuments, visibleRevisions } from "./visible-dataset";

/** Newest first. */
export async function listRevisions(
  actor: Actor,
  { id, limit, offset }: ListRevisions,
): Promise<List<RevisionSummary>> {
  const dataset = await visibleDataset(actor, id);
  const [revisions, total] = await Promise.all([
    readRevisions(dataset, {}, limit, offset),
    db.revision.count({ where: visibleRevisions(dataset) }),
  ]);
  return { items: revisions.map(({ document, changes, ...summary }) => summary), total };
}

export async function getRevision(actor: Actor, { id, revisionId }: ByRevision): Promise<RevisionDetail> {
  const [revision] = await readRevisions(await visibleDataset(actor, id), { id: { lte: revisionId } }, 1, 0);
  if (revision?.id !== revisionId) throw new AppError("not_found", message("catalog.noSuchRevision"));
  return revision;
}

/** Compares each with the one before it that this reader may see. For visitors, overrides cover both sides. */
async function readRevisions(
  dataset: VisibleDataset,
  where: Prisma.RevisionWhereInput,
  limit: number,
  offset: number,
): Promise<RevisionDetail[]> {
  const rows = await db.revision.findMany({
    where: { AND: [visibleRevisions(dataset), where] },
    select: { id: true, createdAt: true, verdict: true, jobId: true, decidedBy: true, reason: true },
    orderBy: { id: "desc" },
    skip: offset,
    take: limit + 1,
  });
  const documents = await visibleDocuments(
    dataset,
    rows.map(({ id }) => id),
  );

  return rows.slice(0, limit).flatMap(({ id, createdAt, verdict, jobId, decidedBy, reason }, place) => {
    const [document, before] = [documents.get(id), documents.get(rows[place + 1]?.id ?? 0)];
    // It was withdrawn a moment ago.
    if (!document) return [];
    const changes = diffDocuments(before, document);
    return {
      id,
      createdAt: createdAt.toISOString(),
      verdict: verdict as RevisionSummary["verdict"],
      published: id === dataset.publishedRevisionId && isPublic(dataset),
      first: before === undefined,
      fields: changes.map(({ field }) => field),
      ...(dataset.isStaff && { jobId, decidedBy, reason }),
      document,
      changes,
    };
  });
}
