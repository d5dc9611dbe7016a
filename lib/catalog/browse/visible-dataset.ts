import { sql, type Prisma } from "@/lib/db";
import { isStaffOf, type Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { statusOf, type DatasetState } from "../dataset-state";
import { isGone } from "./is-gone";

export interface VisibleDataset extends DatasetState {
  /** The actor is its publisher or an administrator, and so sees all of it. */
  isStaff: boolean;
  /** The published revision, or for staff the latest when there is none. */
  shownRevisionId: number;
}

/** The gate to a dataset's page, revisions and originals. One that was never public does not exist for visitors. */
export async function visibleDataset(actor: Actor, id: string): Promise<VisibleDataset> {
  const [dataset] = await sql.all<DatasetState & { organisationId: string }>(
    `SELECT d.*, r."organisationId" FROM "Dataset" d JOIN "Repository" r ON r."id" = d."repositoryId"
     WHERE d."id" = ?`,
    [id],
  );
  const isStaff = dataset !== undefined && isStaffOf(actor, dataset.organisationId);
  if (dataset && (isStaff || statusOf(dataset) === "published")) {
    return { ...dataset, isStaff, shownRevisionId: dataset.publishedRevisionId ?? dataset.latestRevisionId };
  }
  throw dataset && (await isGone(id))
    ? new AppError("gone", "This dataset has been withdrawn from the catalog.")
    : new AppError("not_found", "That dataset does not exist.");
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

/** The source's record holds the values that a curator replaced, and cannot be edited to hide them. */
export function mayReadOriginals({ isStaff, overrides }: VisibleDataset): boolean {
  return isStaff || overrides === null;
}
