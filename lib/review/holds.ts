import { z } from "zod";
import {
  changeDatasets,
  type DatasetState,
  lockDatasets,
  REINSTATEMENT,
  withdrawal,
} from "@/lib/catalog/dataset-state";
import { readHeldRecords } from "@/lib/catalog/held-records";
import type { Transaction } from "@/lib/db";
import type { HoldVerdict } from "@/lib/model/dataset/holds";
import { type Effect, StoredTime } from "./effect";

/** One hold that a decision ended. Decisions stored in format 1 have only the first two fields. */
const EndedHold = z.object({
  key: z.number(),
  heldAt: StoredTime,
  withdrawnAt: StoredTime.optional(),
  recordIds: z.array(z.number()).optional(),
});

/** Ends the holds that began by `asOf`, with a withdrawal if it is confirmed. */
export const endingHolds = (verdict: HoldVerdict): Effect<z.infer<typeof EndedHold>> => ({
  Before: EndedHold,

  async apply(tx, keys, { asOf, decidedBy }) {
    const held = (await lockDatasets(tx, keys)).filter(
      ({ heldAt }) => heldAt !== null && heldAt.getTime() <= asOf,
    );
    const records = await recordHoldVerdict(tx, held, verdict, decidedBy);
    const set = verdict === "confirmed" ? withdrawal("source") : { heldAt: null };
    await changeDatasets(
      tx,
      held.map((before) => ({ before, set })),
    );
    return held.map(({ key, heldAt }) => ({
      key,
      heldAt,
      withdrawnAt: set.withdrawnAt,
      recordIds: records.get(key),
    }));
  },

  async planUndo(tx, ended, { decidedAt }) {
    const states = new Map(
      (
        await lockDatasets(
          tx,
          ended.map(({ key }) => key),
        )
      ).map((state) => [state.key, state]),
    );
    const overtaken = await overtakenRepositories(tx, [...states.values()], verdict, decidedAt);
    const standing = ended.flatMap((hold) => {
      const before = states.get(hold.key);
      if (before?.takenDownAt !== null || overtaken.has(before.repositoryId)) return [];
      const isAsLeft =
        verdict === "confirmed"
          ? before.withdrawnBy === "source" &&
            (!hold.withdrawnAt || hold.withdrawnAt.getTime() === before.withdrawnAt?.getTime())
          : before.withdrawnAt === null && before.heldAt === null;
      return isAsLeft ? { ...hold, before } : [];
    });
    return {
      keys: standing.map(({ key }) => key),
      async carryOut() {
        await forgetHoldVerdict(
          tx,
          standing.flatMap(({ recordIds }) => recordIds ?? []),
        );
        await changeDatasets(
          tx,
          standing.map(({ before, heldAt }) => ({ before, set: { ...REINSTATEMENT, heldAt } })),
        );
      },
    };
  },
});

/** Where a hold would no longer be true: all is withdrawn, or a dismissal was followed by a run or by its undoing. */
async function overtakenRepositories(
  tx: Transaction,
  datasets: DatasetState[],
  verdict: HoldVerdict,
  decidedAt: Date,
): Promise<Set<string>> {
  const since = { gt: decidedAt };
  const later = [{ lastAttemptAt: since }, { jobs: { some: { undoneAt: since } } }];
  const repositories = await tx.repository.findMany({
    where: {
      id: { in: [...new Set(datasets.map(({ repositoryId }) => repositoryId))] },
      OR: [{ datasetsFate: "withdrawn" }, ...(verdict === "dismissed" ? later : [])],
    },
    select: { id: true },
  });
  return new Set(repositories.map(({ id }) => id));
}

/**
 * Writes an administrator's verdict into the history of every run that reported these holds, and returns each
 * dataset's records. A confirmed withdrawal is counted once: in the run that began the hold.
 */
async function recordHoldVerdict(
  tx: Transaction,
  held: DatasetState[],
  holdVerdict: HoldVerdict,
  decidedBy: string,
): Promise<Map<number, number[]>> {
  const records = await readHeldRecords(
    tx.query,
    held.map(({ key }) => key),
  );
  const byDataset = new Map<number, number[]>();
  for (const { datasetKey, id } of records)
    byDataset.set(datasetKey, [...(byDataset.get(datasetKey) ?? []), id]);

  await tx.jobRecord.updateMany({
    where: { id: { in: records.map(({ id }) => id) } },
    data: { holdVerdict, decidedBy },
  });
  if (holdVerdict === "confirmed")
    await recount(
      tx,
      records.filter(({ id, datasetKey }) => byDataset.get(datasetKey)?.[0] === id),
      "withdrawn",
    );
  return byDataset;
}

async function forgetHoldVerdict(tx: Transaction, recordIds: number[]): Promise<void> {
  const where = { id: { in: recordIds } };
  await recount(tx, await tx.jobRecord.findMany({ where: { ...where, outcome: "withdrawn" } }), "held");
  await tx.jobRecord.updateMany({ where, data: { holdVerdict: null, decidedBy: null } });
}

async function recount(
  tx: Transaction,
  records: { id: number; jobId: string }[],
  outcome: "withdrawn" | "held",
): Promise<void> {
  await tx.jobRecord.updateMany({ where: { id: { in: records.map(({ id }) => id) } }, data: { outcome } });
  for (const id of new Set(records.map(({ jobId }) => jobId))) {
    const moved = records.filter(({ jobId }) => jobId === id).length * (outcome === "withdrawn" ? 1 : -1);
    await tx.job.update({
      where: { id },
      data: { confirmed: { increment: moved }, withdrawn: { increment: moved }, held: { decrement: moved } },
      select: { id: true },
    });
  }
}
