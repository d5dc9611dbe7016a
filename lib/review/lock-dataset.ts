import { lockDatasets, type DatasetState } from "@/lib/catalog/dataset-state";
import type { Transaction } from "@/lib/db";
import { AppError } from "@/lib/model/errors";

/** Locks one dataset by its public id, for a curator's change. */
export async function lockDataset(tx: Transaction, id: string): Promise<DatasetState> {
  const found = await tx.dataset.findUnique({ where: { id }, select: { key: true } });
  const [state] = found ? await lockDatasets(tx, [found.key]) : [];
  if (!state) throw new AppError("not_found", "That dataset does not exist.");
  return state;
}
