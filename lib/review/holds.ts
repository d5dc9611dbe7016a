import {
  changeDatasets,
  lockDatasets,
  REINSTATEMENT,
  withdrawal,
  type DatasetState,
} from "@/lib/catalog/dataset-state";
import type { Transaction } from "@/lib/db";

export type BeforeRelease = Pick<DatasetState, "key" | "heldAt">;

/** Ends the holds that began by `asOf`, with a withdrawal if it is confirmed. */
export async function releaseHolds(
  tx: Transaction,
  keys: number[],
  confirm: boolean,
  asOf: number,
): Promise<BeforeRelease[]> {
  const held = (await lockDatasets(tx, keys)).filter(
    (state) => state.heldAt !== null && state.heldAt <= asOf,
  );
  await changeDatasets(
    tx,
    held.map((before) => ({ before, set: confirm ? withdrawal("source") : { heldAt: null } })),
  );
  return held.map(({ key, heldAt }) => ({ key, heldAt }));
}

/** Holds them again, except those that a run has seen at the source since. */
export async function restoreHolds(
  tx: Transaction,
  befores: BeforeRelease[],
  confirmed: boolean,
  releasedAt: Date,
): Promise<void> {
  const heldAt = new Map(befores.map((before) => [before.key, before.heldAt]));
  const states = await lockDatasets(tx, [...heldAt.keys()]);
  const repositories = await tx.repository.findMany({
    where: { id: { in: [...new Set(states.map((state) => state.repositoryId))] } },
    select: { id: true, lastAttemptAt: true, datasetsFate: true },
  });

  function untouched(state: DatasetState): boolean {
    const repository = repositories.find(({ id }) => id === state.repositoryId);
    if (repository?.datasetsFate === "withdrawn") return false;
    return confirmed
      ? state.withdrawnBy === "source"
      : state.withdrawnAt === null && (repository?.lastAttemptAt ?? releasedAt) <= releasedAt;
  }
  await changeDatasets(
    tx,
    states
      .filter((state) => state.takenDownAt === null && untouched(state))
      .map((before) => ({ before, set: { ...REINSTATEMENT, heldAt: heldAt.get(before.key) } })),
  );
}
