import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BATCH_SIZE } from "../listing/read-listing";
import type { PreparedBatch } from "./prepare-batch";
import { StoreQueue } from "./store-queue";

const turns = async (count: number) => {
  while (count-- > 0) await nextTurn();
};

const pages = fc.array(fc.record({ size: fc.nat(BATCH_SIZE), wait: fc.nat(3) }), { maxLength: 12 });

test("stores every item once and in order, with the position after it, and nothing after a failure", () =>
  fc.assert(
    fc.asyncProperty(pages, fc.nat(5), fc.nat(12), async (listing, slowness, failAt) => {
      const stored: (string | undefined)[] = [];
      let [transactions, open, heard, listed] = [0, 0, 0, 0];
      const queue = new StoreQueue(
        async ({ items, position }) => {
          expect([++open, items.length <= BATCH_SIZE]).toEqual([1, true]);
          await turns(slowness);
          if (transactions++ === failAt) throw new Error("disk full");
          stored.push(...items.map((item) => item.remoteId));
          expect(position?.cursor).toBe(stored.length);
          open--;
        },
        () => heard++,
      );

      async function read() {
        for (const { size, wait } of listing) {
          await turns(wait);
          const items = Array.from({ length: size }, () => ({ kind: "listed", remoteId: String(listed++) }));
          const batch = { items, marks: [], drafts: [], known: new Map(), position: { cursor: listed } };
          await queue.add(batch as unknown as PreparedBatch);
        }
        await queue.drain();
      }
      const failure = await read().catch((error: Error) => error.message);

      const failed = transactions > failAt;
      expect([failure, heard]).toEqual(failed ? ["disk full", 1] : [undefined, 0]);
      expect(stored).toEqual(Array.from({ length: failed ? stored.length : listed }, (_, at) => String(at)));
    }),
    { seed: 1, numRuns: 200 },
  ));
