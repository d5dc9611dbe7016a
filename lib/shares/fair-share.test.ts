import { setImmediate as settle } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FairShare, LEEWAY } from "./fair-share";

function supplyOf(places: number, queue: object | null = { length: 100, seconds: 60 }) {
  const share = new FairShare({ of: "queries", places, queue: queue ?? undefined });
  const requests = [];
  function ask(client: string, count = 1) {
    return Array.from({ length: count }, () => {
      const abort = new AbortController();
      const request = { client, state: "waiting", end: () => abort.abort() };
      share.take({ client, signal: abort.signal }).then(
        (giveBack) => {
          request.state = "running";
          request.end = () => {
            request.state = "done";
            giveBack();
          };
        },
        (error) => (request.state = error.kind),
      );
      requests.push(request);
      return request;
    });
  }
  async function statesOf(client?: string) {
    await settle();
    const states = {};
    for (const request of requests)
      if (!client || request.client === client) states[request.state] = (states[request.state] ?? 0) + 1;
    return states;
  }
  return { ask, statesOf, requests };
}

test("a client that is alone takes every place, and the rest of its requests wait", async () => {
  const { ask, statesOf } = supplyOf(4);
  ask("office", 60);
  expect(await statesOf("office")).toEqual({ running: 4, waiting: 56 });
});

test("a newcomer does not wait for a client that holds every place, whose share then binds", async () => {
  const { ask, statesOf } = supplyOf(4);
  ask("heavy", 20);
  ask("newcomer", 3);
  expect(await statesOf("newcomer")).toEqual({ running: 2, waiting: 1 });
  expect(await statesOf("heavy")).toEqual({ running: 4, waiting: LEEWAY - 2, rate_limited: 18 - LEEWAY });
});

test("the share stops binding when the others have been served", async () => {
  const { ask, statesOf } = supplyOf(1);
  ask("heavy");
  const [other] = ask("other");
  await settle();
  other.end();
  ask("heavy", 30);
  expect(await statesOf("heavy")).toEqual({ running: 1, waiting: 30 });
});

test("clients within their shares keep to the places, and take turns", async () => {
  const { ask, statesOf, requests } = supplyOf(1);
  ask("first");
  for (const client of ["a", "b", "c"]) ask(client, 2);
  const order = [];
  while ((await statesOf()).running) {
    const running = requests.filter(({ state }) => state === "running");
    order.push(running.map(({ client }) => client).join());
    for (const request of running) request.end();
  }
  expect(order).toEqual(["first", "a", "b", "c", "a", "b", "c"]);
});

test("a full queue turns away the client that has most in it, and only then a newcomer", async () => {
  const { ask, statesOf } = supplyOf(1, { length: 2, seconds: 60 });
  ask("first", 3);
  for (const client of ["second", "third", "fourth"]) ask(client);
  expect(await statesOf("first")).toEqual({ running: 1, rate_limited: 2 });
  expect(await statesOf("third")).toEqual({ waiting: 1 });
  expect(await statesOf("fourth")).toEqual({ unavailable: 1 });
});

test("a wait ends with 429 for a client that is in its own way, and with 503 for another", async () => {
  const share = new FairShare({ of: "downloads", places: 1, queue: { length: 9, seconds: 0.01 } });
  await share.take({ client: "a" });
  const refusals = await Promise.all(
    ["a", "b"].map((client) => share.take({ client }).catch((error) => error)),
  );
  expect(refusals).toMatchObject([
    { kind: "rate_limited", retryAfterSeconds: 2, message: expect.stringContaining("Too many downloads") },
    { kind: "unavailable", retryAfterSeconds: 2, message: expect.stringContaining("other downloads") },
  ]);
});

test("without a queue's limits nobody is refused", async () => {
  const { ask, statesOf } = supplyOf(1, null);
  for (const client of ["a", "b"]) ask(client, 200);
  expect(await statesOf()).toEqual({ running: 1, waiting: 399 });
});

test("whatever clients do, no place is idle while one waits, at most twice the places are out, and none is lost", async () => {
  const step = fc.oneof(fc.constantFrom("a", "a", "a", "b", "c", "d", "e", "f"), fc.nat());
  const days = fc.asyncProperty(
    fc.integer({ min: 1, max: 6 }),
    fc.array(step, { size: "large" }),
    async (places, steps) => {
      const { ask, statesOf, requests } = supplyOf(places, { length: 8, seconds: 60 });
      for (const next of steps) {
        if (typeof next === "string") ask(next);
        else requests[next % requests.length]?.end();
        const { running = 0, waiting = 0 } = await statesOf();
        expect(running).toBeLessThanOrEqual(2 * places);
        expect(waiting).toBeLessThanOrEqual(running < places ? 0 : 8);
      }
      while ((await statesOf()).running) requests.find(({ state }) => state === "running").end();
      ask("last", places + 1);
      expect(await statesOf("last")).toEqual({ running: places, waiting: 1 });
      for (const request of requests) request.end();
    },
  );
  await fc.assert(days, { seed: 14, numRuns: 40 });
});
