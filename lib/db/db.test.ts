import { expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { db, dialect, isUniqueViolation, query, transaction, type Query, type Transaction } from ".";
import { epochMs } from "./expressions";

useDatabase();

/** Begins a transaction, and returns once it has written. It stays open until `end` is called. */
async function openAfter(write: (tx: Transaction) => Promise<unknown>) {
  let end!: (error?: Error) => void;
  const ending = new Promise<void>(
    (resolve, reject) => (end = (error) => (error ? reject(error) : resolve())),
  );
  let ended!: Promise<void>;
  await new Promise<void>((written, failed) => {
    ended = transaction(async (tx) => {
      await write(tx);
      written();
      await ending;
    });
    ended.catch(failed);
  });
  return { end, ended };
}

test("a plain write survives the rollback of a transaction that was open beside it", async () => {
  const doomed = await openAfter((tx) => tx.setting.create({ data: { key: "doomed", value: "1" } }));
  const bystander = db.setting.create({ data: { key: "bystander", value: "1" } }).then();
  // A request that came later has been answered, so the write has reached the adapter.
  await db.setting.count();
  doomed.end(new Error("roll back"));
  await expect(doomed.ended).rejects.toThrow("roll back");
  await bystander;
  expect((await db.setting.findMany({ where: { key: { not: "install" } } })).map((row) => row.key)).toEqual([
    "bystander",
  ]);
});

test("a read neither waits for an open transaction nor sees it", async () => {
  const open = await openAfter((tx) => tx.counter.create({ data: { name: "unseen", value: 1 } }));
  expect(await db.counter.count({ where: { name: "unseen" } })).toBe(0);
  expect(await query.selectFrom("Counter").selectAll().where("name", "=", "unseen").execute()).toEqual([]);
  open.end();
  await open.ended;
  expect(await db.counter.count({ where: { name: "unseen" } })).toBe(1);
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
  expect(
    await query.selectFrom("Worker").selectAll().where("id", "in", ["a?", "b"]).orderBy("id").execute(),
  ).toEqual([
    { id: "a?", seenAt: first },
    { id: "b", seenAt: second },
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

test("the builder reads the rows that the models read, in a transaction and outside", async () => {
  const createdAt = new Date("2024-03-01T10:00:00.123Z");
  const repository = await db.repository.create({
    data: {
      name: "a?",
      url: "",
      protocol: "",
      frequency: "",
      paused: true,
      createdAt,
      organisation: { create: { name: "o" } },
    },
  });
  const many = [repository.id, ...Array.from({ length: 70_000 }, String)];
  const read = (on: Query) =>
    on
      .with(
        (cte) => cte("own").materialized(),
        (from) => from.selectFrom("Repository").selectAll().where("id", "in", many),
      )
      .selectFrom("own")
      .selectAll()
      .where("name", "not in", [])
      .where("paused", "=", true)
      .where("createdAt", "<=", createdAt)
      .execute();
  expect(await read(query)).toEqual([repository]);
  expect(await transaction((tx) => read(tx.query))).toEqual([repository]);
  expect(
    await query
      .selectFrom("Repository")
      .select((eb) => [epochMs(eb.fn.max("createdAt")).as("ms"), eb.fn.countAll().as("n")])
      .execute(),
  ).toEqual([{ ms: createdAt.getTime(), n: 1 }]);
});

test("the builder writes with the transaction that it belongs to, and says what changed", async () => {
  await query.insertInto("Counter").values({ name: "built", value: 1 }).execute();
  const attempt = transaction(async (tx) => {
    const raise = tx.query.updateTable("Counter").set({ value: 2 }).where("name", "=", "built");
    expect((await raise.executeTakeFirstOrThrow()).numUpdatedRows).toBe(1n);
    expect(await raise.returning("value").execute()).toEqual([{ value: 2 }]);
    throw new Error("roll back");
  });
  await expect(attempt).rejects.toThrow("roll back");
  expect(await db.counter.findUnique({ where: { name: "built" } })).toMatchObject({ value: 1 });
});
