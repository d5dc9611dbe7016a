import { setImmediate as nextTurn } from "node:timers/promises";

const TURN_MS = 0.5;

/** Works through items, and lets the event loop turn often, so that the database is kept busy. */
export async function inTurns<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
  let turnEnds = performance.now() + TURN_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < turnEnds) continue;
    await nextTurn();
    turnEnds = performance.now() + TURN_MS;
  }
}
