import { setImmediate as nextTurn } from "node:timers/promises";
import { transaction, type Transaction } from ".";

/** How many things one transaction changes, so that other writers get their turn. */
export const BATCH_SIZE = 250;

export function chunks<Item>(items: readonly Item[], size: number = BATCH_SIZE): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** Works through many items in short transactions, and lets other requests in between them. */
export async function inBatches<Item>(
  items: readonly Item[],
  work: (tx: Transaction, batch: Item[]) => Promise<unknown>,
): Promise<void> {
  for (const batch of chunks(items)) {
    await transaction((tx) => work(tx, batch));
    await nextTurn();
  }
}
