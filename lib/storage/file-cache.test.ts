import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newFolder } from "@/test/support/installs";
import { FileCache } from "./file-cache";

/** Each file holds its one-letter key ten times, and arrives in two halves. */
function cacheOf(capacity: number) {
  const source = { fetched: [] as string[], midway: (): unknown => nextTurn() };
  const cache = new FileCache(
    newFolder(),
    () => capacity,
    async (key) => {
      source.fetched.push(key);
      async function* pieces() {
        yield Buffer.alloc(5, key);
        await source.midway();
        yield Buffer.alloc(5, key);
      }
      return { bytes: 10, pieces: pieces() };
    },
  );
  const use = async (...keys: string[]) => {
    for (const key of keys) (await cache.hold(key))();
  };
  return { cache, source, use, onDisk: () => readdirSync(cache.folder).sort() };
}

test("readers who come together fetch once, and the first may leave", async () => {
  const { cache, source } = cacheOf(100);
  const leaving = new AbortController();
  const [first, ...others] = [cache.hold("a", leaving.signal), cache.hold("a"), cache.hold("a")];
  leaving.abort(new Error("gone"));
  await expect(first).rejects.toThrow("gone");
  await Promise.all(others);
  expect([source.fetched, readFileSync(cache.pathOf("a"), "utf8")]).toEqual([["a"], "aaaaaaaaaa"]);
});

test("the file used longest ago makes room, unless it is held", async () => {
  const { cache, use, onDisk } = cacheOf(30);
  await cache.hold("a");
  await use("b", "c", "b", "d");
  expect(onDisk()).toEqual(["a", "b", "d"]);
});

test("a file larger than the cache is there until its last reader has finished", async () => {
  const { cache, onDisk } = cacheOf(5);
  const [first, second] = await Promise.all([cache.hold("a"), cache.hold("a")]);
  first();
  first();
  expect(onDisk()).toEqual(["a"]);
  second();
  expect(onDisk()).toEqual([]);
});

test("half a file is never in place, and a failure is not remembered", async () => {
  const { cache, source, use, onDisk } = cacheOf(10);
  source.midway = () => Promise.reject(new Error(`broke off; in place: ${existsSync(cache.pathOf("a"))}`));
  await expect(use("a")).rejects.toThrow("broke off; in place: false");
  expect(onDisk()).toEqual([]);
  source.midway = () => {};
  await use("a");
  expect(onDisk()).toEqual(["a"]);
});

test("a file that is forgotten goes once it is free, even if it was still arriving", async () => {
  const { cache, source, onDisk } = cacheOf(100);
  source.midway = () => cache.forget("a");
  const release = await cache.hold("a");
  expect(onDisk()).toEqual(["a"]);
  release();
  expect(onDisk()).toEqual([]);
});

test("it outlives the deletion of its folder", async () => {
  const { cache, use, onDisk } = cacheOf(10);
  await use("a");
  rmSync(cache.folder, { recursive: true });
  await use("a");
  expect(onDisk()).toEqual(["a"]);
});

test("whatever readers do at once, each finds its file whole, and the bound holds when they have gone", async () => {
  const reader = fc.record({
    key: fc.constantFrom(..."abcde"),
    after: fc.nat(30),
    stays: fc.nat(10),
    forgets: fc.boolean(),
  });
  const turns = async (count: number) => {
    while (count-- > 0) await nextTurn();
  };
  const property = fc.asyncProperty(fc.array(reader, { minLength: 5, maxLength: 25 }), async (readers) => {
    const { cache, onDisk } = cacheOf(20);
    const reading = readers.map(async ({ key, after, stays, forgets }) => {
      await turns(after);
      const release = await cache.hold(key);
      if (forgets) cache.forget(key);
      await turns(stays);
      expect(readFileSync(cache.pathOf(key), "utf8")).toBe(key.repeat(10));
      release();
    });
    await Promise.all(reading);
    expect(onDisk()).toEqual(cache.keys().sort());
    expect(onDisk().length).toBeLessThanOrEqual(2);
  });
  await fc.assert(property, { seed: 14, numRuns: 60 });
});
