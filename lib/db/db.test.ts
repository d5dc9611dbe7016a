import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { closeDatabase, db, dialect, isUniqueViolation, sql, transaction, writeOnThread } from ".";
import { unpackText } from "./packed-text";

useDatabase();

// PostgreSQL has no use for the thread, and runs the same tests twice.
describe.each(["in place", "on a thread"])("writing %s", (mode) => {
  beforeAll(async () => {
    await Promise.all(
      [db.setting, db.counter, db.worker, db.rateLimit].map((model) =>
        (model as typeof db.setting).deleteMany(),
      ),
    );
    await closeDatabase();
    if (mode === "on a thread") writeOnThread(resolve("dist/cli/writer-thread.js"));
  });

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

  test("a statement that comes after its transaction has ended is refused", async () => {
    const tx = await transaction(async (open) => ({ sql: open.sql }));
    await expect(tx.sql.insert("Counter", [{ name: "late", value: 1 }])).rejects.toThrow("already ended");
  });

  test("packed text is read back whole", async () => {
    const text = "Grüße 😀 ".repeat(1000);
    const [row] = await transaction((tx) =>
      tx.sql.all<{ packed: Uint8Array }>(
        `SELECT coalesce(?, "original") AS "packed" FROM (SELECT 1 AS one) AS one LEFT JOIN "Revision" ON false`,
        [dialect().packed(text)],
      ),
    );
    expect(unpackText(row!.packed)).toBe(text);
  });
});
