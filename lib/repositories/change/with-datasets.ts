import { reinstateRepositoryDatasets, withdrawRepositoryDatasets } from "@/lib/catalog/withdraw-repository";
import { db, transaction, type Transaction } from "@/lib/db";
import type { OwnedRepository } from "../editable-repository";

interface Change {
  /** Takes the repository, and refuses if the change may not be made. It runs before and after the datasets move. */
  take(tx: Transaction): Promise<OwnedRepository>;
  /** Whether its datasets end up withdrawn. */
  withdraws: boolean;
  record(tx: Transaction, repository: OwnedRepository): Promise<void>;
}

/**
 * Makes a change that withdraws or reinstates all of a repository's datasets, which are too many for one
 * transaction. It is recorded last, so that an interrupted one is still waiting to be made.
 */
export async function changeWithDatasets({ take, withdraws, record }: Change): Promise<void> {
  const { id } = await transaction(take);
  await moveDatasets(id, withdraws);
  try {
    await transaction(async (tx) => record(tx, await take(tx)));
  } finally {
    // A colleague may have decided otherwise meanwhile. The datasets follow the decision that stands.
    const { datasetsFate } = await db.repository.findUniqueOrThrow({ where: { id } });
    await moveDatasets(id, datasetsFate === "withdrawn");
  }
}

function moveDatasets(repositoryId: string, withdraw: boolean): Promise<number> {
  return (withdraw ? withdrawRepositoryDatasets : reinstateRepositoryDatasets)(repositoryId);
}
