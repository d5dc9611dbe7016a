import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { db, dialect, isUniqueViolation, sql, transaction } from ".";

useDatabase();

test("a plain write survives the rollback of a transaction that was open beside it", async () => {
  const doomed = transaction(async (tx) => {
    await tx.setting.create({ data: { key: "doomed", value: "1" } });
    await sleep(50);
    throw new Error("roll back");
  });
  await sleep(10);
  const bystander = db.setting.create({ data: { key: "bystander", value: "1" } }).then();
  await expect(doomed).rejects.toThrow("roll back");
  await bystander;
  expect((await db.setting.findMany()).map((row) => row.key)).toEqual(["bystander"]);
});

test("a read neither waits for an open transaction nor sees it", async () => {
  let finish = () => {};
  const open = transaction(async (tx) => {
    await tx.counter.create({ data: { name: "unseen", value: 1 } });
    await new Promise<void>((resolve) => (finish = resolve));
  });
  await sleep(50);
  expect(await db.counter.count({ where: { name: "unseen" } })).toBe(0);
  finish();
  await open;
});

test("bulk SQL and models share one transaction", async () => {
  const attempt = transaction(async (tx) => {
    await tx.sql.insert("Counter", [{ name: "bulk", value: 1 }]);
    expect(await tx.counter.count({ where: { name: "bulk" } })).toBe(1);
    throw new Error("roll back");
  });
  await expect(attempt).rejects.toThrow("roll back");
  expect(await db.counter.count({ where: { name: "bulk" } })).toBe(0);
});

test("bulk SQL writes times and lists that both sides read alike", async () => {
  const [first, second] = [new Date("2024-03-01T10:00:00.123Z"), new Date("2025-01-01T00:00:00Z")];
  await transaction(async (tx) => {
    await tx.sql.insert(
      "Worker",
      ["a?", "b", "c"].map((id) => ({ id, seenAt: first })),
    );
    await tx.sql.update("Worker", "id", [{ id: "b", seenAt: second }]);
  });
  expect(await sql.all(`SELECT * FROM "Worker" WHERE "id" IN (?) ORDER BY "id"`, [["a?", "b"]])).toEqual([
    { id: "a?", seenAt: first.getTime() },
    { id: "b", seenAt: second.getTime() },
  ]);
  expect(await db.worker.findMany({ where: { seenAt: { gt: first } } })).toEqual([
    { id: "b", seenAt: second },
  ]);
});

test("a broken unique key is recognised", async () => {
  const create = () => db.counter.create({ data: { name: "twice", value: 1 } });
  await create();
  expect(isUniqueViolation(await create().catch((error) => error))).toBe(true);
});

test("a commit that a foreign key refuses stores nothing and frees the lock", async () => {
  const orphan = { userId: "nobody", organisationId: "nowhere" };
  await expect(transaction((tx) => tx.sql.insert("Membership", [orphan]))).rejects.toThrow();
  await db.counter.create({ data: { name: "afterwards", value: 1 } });
  expect(await db.membership.count()).toBe(0);
});

test("a snapshot does not see later writes", async () => {
  const count = `SELECT count(*) AS n FROM "RateLimit"`;
  await dialect().snapshot(async (frozen) => {
    await frozen.all(count);
    await db.rateLimit.create({ data: { key: "later", count: 1, resetsAt: new Date() } });
    expect(await frozen.all(count)).toEqual([{ n: 0 }]);
  });
});
