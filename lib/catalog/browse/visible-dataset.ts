import { db, type Prisma, query } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { diffDocuments } from "@/lib/model/dataset/diff";
import type { DatasetView } from "@/lib/model/dataset/view";
import { AppError } from "@/lib/model/errors";
import type { DatasetState } from "../dataset-state";
import { isPublic } from "../dataset-status";
import { hasMaskedValues } from "../original";
import { type PublicDataset, readPublicDatasets, readPublicRevisions } from "../public-datasets";
import { applyOverrides, readDocuments } from "../read-document";

export interface VisibleDataset extends DatasetState {
  /** The actor is its publisher or an administrator, and so sees all of it. */
  isStaff: boolean;
  /** The published revision, or for staff the latest when there is none. */
  shownRevisionId: number;
}

/** The gate to a dataset's page, revisions and originals. One that was never public does not exist for visitors. */
export async function visibleDataset(actor: Actor, id: string): Promise<VisibleDataset> {
  const dataset = await query
    .selectFrom("Dataset")
    .innerJoin("Repository", "Repository.id", "Dataset.repositoryId")
    .selectAll("Dataset")
    .select("organisationId")
    .where("Dataset.id", "=", id)
    .executeTakeFirst();
  const isStaff = dataset !== undefined && can(actor, "dataset.read", dataset.organisationId);
  if (dataset && (isStaff || isPublic(dataset))) {
    return { ...dataset, isStaff, shownRevisionId: dataset.publishedRevisionId ?? dataset.latestRevisionId };
  }
  throw dataset && (await isGone(id))
    ? withdrawn()
    : new AppError("not_found", message("catalog.noSuchDataset"));
}

const withdrawn = (): AppError => new AppError("gone", message("catalog.withdrawn"));

type Shown = Pick<PublicDataset, "document" | "revisionId" | "revisedAt" | "namesSource"> &
  Pick<DatasetView, "staff">;

/** What the dataset's page shows. Staff also see one that is not public, and what a curator has replaced. */
export async function shownVersion(dataset: VisibleDataset): Promise<Shown> {
  if (!dataset.isStaff) {
    const [published] = await readPublicDatasets({ keys: [dataset.key] });
    if (!published) throw withdrawn();
    return published;
  }

  const id = dataset.shownRevisionId;
  const revision = await db.revision.findUnique({ where: { id }, select: { createdAt: true, jobId: true } });
  const source = (await readDocuments(query, [id])).get(id);
  // It was erased a moment ago.
  if (!revision || !source) throw withdrawn();
  const document = applyOverrides(source, dataset.overrides);
  const staff = {
    jobId: revision.jobId,
    overridden: dataset.overrides ? diffDocuments(source, document) : [],
  };
  return { document, revisionId: id, revisedAt: revision.createdAt, namesSource: true, staff };
}

/** By revision id. Staff see them as the source had them. */
export function visibleDocuments(
  { isStaff }: VisibleDataset,
  revisionIds: number[],
): Promise<Map<number, DatasetDocument>> {
  return isStaff ? readDocuments(query, revisionIds) : readPublicRevisions(revisionIds);
}

export function visibleRevisions({
  key,
  isStaff,
  shownRevisionId,
}: VisibleDataset): Prisma.RevisionWhereInput {
  return isStaff
    ? { datasetKey: key }
    : { datasetKey: key, verdict: "approved", id: { lte: shownRevisionId } };
}

/**
 * The source's record cannot be edited, so visitors get it only when it holds nothing that is kept from them:
 * a value that a curator replaced, or a later value of a locked field, which nobody approved. Only the published
 * revision's goes out, so what a publisher has since removed is gone.
 */
export async function mayReadOriginal(dataset: VisibleDataset, revisionId: number): Promise<boolean> {
  if (dataset.isStaff) return true;
  const isPublished = revisionId === dataset.publishedRevisionId;
  return isPublished && dataset.overrides === null && !(await hasMaskedValues(revisionId));
}

/** Whether a dataset was once public and no longer is. Its page then answers 410 rather than 404. */
export async function isGone(id: string): Promise<boolean> {
  const entry = await query
    .selectFrom("CatalogEntry")
    .innerJoin("Dataset", "key", "datasetKey")
    .select("live")
    .where("id", "=", id)
    .executeTakeFirst();
  return entry?.live === false;
}
