import { query } from "@/lib/db";
import { inBatches } from "../db/in-batches";
import {
  changeDatasets,
  lockDatasets,
  REINSTATEMENT,
  withdrawal,
  type DatasetState,
  type StateChange,
} from "./dataset-state";

/** Withdraws a deleted repository's datasets and returns how many. Safe to repeat after an interruption. */
export function withdrawRepositoryDatasets(repositoryId: string): Promise<number> {
  return changeAll(repositoryId, (state) => state.withdrawnAt === null, withdrawal("repository"));
}

/** Brings back what `withdrawRepositoryDatasets` took away, with the same ids and approvals. */
export function reinstateRepositoryDatasets(repositoryId: string): Promise<number> {
  return changeAll(repositoryId, (state) => state.withdrawnBy === "repository", REINSTATEMENT);
}

async function changeAll(
  repositoryId: string,
  applies: (state: Pick<DatasetState, "withdrawnAt" | "withdrawnBy">) => boolean,
  set: StateChange["set"],
): Promise<number> {
  const all = await query
    .selectFrom("Dataset")
    .select(["key", "withdrawnAt", "withdrawnBy"])
    .where("repositoryId", "=", repositoryId)
    .execute();
  const keys = all.filter(applies).map((state) => state.key);
  await inBatches(
    keys.sort((a, b) => a - b),
    async (tx, batch) => {
      const states = await lockDatasets(tx, batch);
      await changeDatasets(
        tx,
        states.filter(applies).map((before) => ({ before, set })),
      );
    },
  );
  return keys.length;
}
