import { expect, test } from "vitest";
import { db, query } from "@/lib/db";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import {
  inSql,
  IS_HELD,
  IS_LIVE,
  IS_PENDING,
  IS_PUBLIC,
  isLive,
  isPending,
  isPublic,
} from "./dataset-status";

useDatabase();

test("Prisma, Kysely and a row in memory agree on every status", async () => {
  const drafts = Array.from({ length: 32 }, (_, index) => ({ remoteId: `${index}`, title: "Any" }));
  await seedDatasets(await createRepository(), drafts);
  // Each remote id's five bits say which columns are set.
  for (const { key, remoteId, latestRevisionId } of await db.dataset.findMany()) {
    const time = (bit: number) => (Number(remoteId) & bit ? new Date() : null);
    const times = { pendingAt: time(2), heldAt: time(4), withdrawnAt: time(8), takenDownAt: time(16) };
    await db.dataset.update({
      where: { key },
      data: { publishedRevisionId: time(1) && latestRevisionId, ...times },
    });
  }
  const all = await db.dataset.findMany();
  const numbers = (rows: { remoteId: string }[]) =>
    rows.map(({ remoteId }) => Number(remoteId)).sort((a, b) => a - b);

  for (const [filter, inMemory, expected] of [
    [IS_LIVE, isLive, [0, 1, 2, 3, 4, 5, 6, 7]],
    [IS_PUBLIC, isPublic, [1, 3, 5, 7]],
    [IS_PENDING, isPending, [2, 3, 6, 7]],
    [IS_HELD, undefined, [4, 5, 6, 7]],
  ] as const) {
    expect(numbers(await db.dataset.findMany({ where: filter }))).toEqual(expected);
    expect(numbers(await query.selectFrom("Dataset").selectAll().where(inSql(filter)).execute())).toEqual(
      expected,
    );
    if (inMemory) expect(numbers(all.filter(inMemory))).toEqual(expected);
  }
});
