import { sql, type Prisma } from "@/lib/db";
import { isStaffOf, type Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { statusOf, type DatasetState } from "../dataset-state";
import { hasMaskedValues } from "../original";
import { isGone } from "./is-gone";

interface Row extends DatasetState {
  createdAt: number;
  organisationId: string;
}

export interface VisibleDataset extends Row {
  /** The actor is its publisher or an administrator, and so sees all of it. */
  isStaff: boolean;
  /** The published revision, or for staff the latest when there is none. */
  shownRevisionId: number;
}

/** The gate to a dataset's page, revisions and originals. One that was never public does not exist for visitors. */
export async function visibleDataset(actor: Actor, id: string): Promise<VisibleDataset> {
  const [dataset] = await sql.all<Row>(
    `SELECT d.*, r."organisationId"
     FROM "Dataset" d JOIN "Repository" r ON r."id" = d."repositoryId"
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

/**
 * The source's record cannot be edited, so visitors get it only when it holds nothing that is kept from them:
 * a value that a curator replaced, or a later value of a locked field, which nobody approved.
 */
export async function mayReadOriginal(dataset: VisibleDataset, revisionId: number): Promise<boolean> {
  return dataset.isStaff || (dataset.overrides === null && !(await hasMaskedValues(revisionId)));
}
