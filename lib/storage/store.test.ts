import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import pLimit from "p-limit";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { config } from "@/lib/config";
import { newFolder } from "@/test/support/installs";
import { startS3, type S3 } from "@/test/support/s3";
import { FolderStore } from "./folder-store";
import { S3Store } from "./s3-store";
import { StoreError, type Store } from "./store";

let s3: S3;
beforeAll(async () => void (s3 = await startS3()));
afterEach(() => s3.comeBack());
afterAll(() => s3.stop());

function saved(content: string | Buffer) {
  const file = join(config().HARVEST_DATA_DIR, randomUUID());
  writeFileSync(file, content);
  return file;
}

const read = async (store: Store, key: string) => buffer(Readable.from((await store.open(key))!.pieces));

async function listed(store: Store, folder: string) {
  const keys = [];
  for await (const { key } of store.list(folder)) keys.push(key);
  return keys.sort();
}

describe.each([
  ["a folder", (): Store => new FolderStore(newFolder())],
  ["a bucket", (): Store => new S3Store(s3.newPrefix())],
])("%s", (_, newStore) => {
  test.each([0, 1, 70_000, 17 * 2 ** 20])("gives back the %i bytes that it was given", async (bytes) => {
    const [store, content] = [newStore(), randomBytes(bytes)];
    const file = saved(content);
    await store.copyIn("tables/a/copied", file);
    expect(existsSync(file)).toBe(true);
    await store.moveIn("tables/a/moved", file);
    for (const key of ["tables/a/copied", "tables/a/moved"])
      expect([(await read(store, key)).equals(content), await store.size(key)]).toEqual([true, bytes]);
  });

  test("has no file that was removed, or that is another store's", async () => {
    const [store, other] = [newStore(), newStore()];
    for (const key of ["tables/a/1", "tables/a/2", "tables-old/3"]) await store.moveIn(key, saved("x"));
    await Promise.all([store.remove("tables/a/1"), store.remove("tables/a/1"), other.remove("tables/a/2")]);
    expect([await store.open("tables/a/1"), await store.size("tables/a/1")]).toEqual([undefined, undefined]);
    expect([await listed(store, "tables"), await listed(other, "tables")]).toEqual([["tables/a/2"], []]);
  });
});

describe("S3", () => {
  test("is listed beyond its first page", async () => {
    const [store, file] = [new S3Store(s3.newPrefix()), saved("x")];
    const keys = Array.from({ length: 1003 }, (_, number) => `uploads/${number}`).sort();
    await pLimit(8).map(keys, (key) => store.copyIn(key, file));
    expect(await listed(store, "uploads")).toEqual(keys);
  });

  test("is asked again after a passing failure", async () => {
    const store = new S3Store(s3.newPrefix());
    s3.interfere = (_, response) => (s3.comeBack(), response.writeHead(503).end());
    await store.moveIn("uploads/a", saved("whole"));
    expect(String(await read(store, "uploads/a"))).toBe("whole");
  });

  test("is never taken to lack a file because it is away, and its address is not told", async () => {
    const store = new S3Store(s3.newPrefix());
    s3.goDown();
    const requests = [store.open("a"), store.size("a"), store.remove("a"), store.copyIn("a", saved("x"))];
    for (const outcome of await Promise.allSettled([...requests, listed(store, "uploads")])) {
      const { reason } = outcome as PromiseRejectedResult;
      expect(reason).toBeInstanceOf(StoreError);
      expect(reason.message).toMatch(/^The file store does not answer \(E[A-Z]+\)\.$/);
    }
  });

  test("names what it refused", async () => {
    await expect(new S3Store("s3://unknown/a").open("b")).rejects.toThrow(
      /NoSuchBucket.*HARVEST_STORAGE_URL/,
    );
  });

  test("fails a file that breaks off", async () => {
    const store = new S3Store(s3.newPrefix());
    await store.moveIn("uploads/a", saved("0123456789"));
    s3.interfere = (_, __, pass) => pass(4);
    await expect(read(store, "uploads/a")).rejects.toBeInstanceOf(StoreError);
  });
});
