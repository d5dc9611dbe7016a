import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { LEEWAY } from "@/lib/shares/fair-share";
import { OPEN_REPLIES } from "@/lib/shares/stream-reply";
import { createCaller } from "../support/api";
import { startPortal, until } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { endlessQuery, servedTable } from "../support/parquet-table";
import { visitorAt } from "../support/visitor";

useDatabase();

const ROWS = 100_000;
let portal, big, small, token;
const visitors = [];

beforeAll(async () => {
  big = await servedTable(
    { n: "integer", note: "string" },
    `SELECT i, repeat('x', 150) FROM range(${ROWS}) t(i)`,
  );
  small = await servedTable({ ward: "string" }, [["North"]]);
  const drafts = Array.from({ length: 600 }, (_, n) => ({
    title: `Set ${n}`,
    description: "word ".repeat(3000),
  }));
  await seedDatasets(await createRepository({ importTables: false }), drafts);
  ({ token } = await createCaller("publisher"));
  const settings = {
    HARVEST_QUERY_CONCURRENCY: "2",
    HARVEST_TRUSTED_PROXIES: "1",
    HARVEST_QUERY_TIMEOUT_SECONDS: "100",
  };
  portal = await startPortal(settings, ["serve", "--no-worker"]);
});
afterEach(() => visitors.splice(0).forEach((visitor) => visitor.leave()));
afterAll(() => portal.stop());

/** Someone whom the trusted proxy saw at that address. */
function from(address: string, headers = {}) {
  const visitor = visitorAt("127.0.0.1", { "x-forwarded-for": address, ...headers });
  visitors.push(visitor);
  return {
    open: (path) => visitor.open(portal.url + path),
    read: (path) => visitor.read(portal.url + path),
    leave: visitor.leave,
  };
}

/** Sends them all at once, and lists the replies as they come. */
function flood(count: number, send: (n: number) => Promise<unknown>) {
  const replies = [];
  for (let n = 0; n < count; n++)
    send(n).then(
      (reply) => replies.push(reply),
      () => {},
    );
  return replies;
}

const rows = () => `/api/v1/tables/${small.id}/rows`;

test("many people behind one address are all served while nobody else waits", async () => {
  const office = from("192.0.2.1");
  const replies = await Promise.all(Array.from({ length: 50 }, () => office.read(rows())));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
});

test("one client's heavy queries keep nobody else waiting, and each API refuses it in its own shape", async () => {
  // Neither a made-up first hop, nor another address in one /64, nor an unknown key makes another client.
  const heavy = (n = 0) => from(`198.51.100.${n}, 2001:db8:1:2::${n}`);
  const refused = flood(2 + 64 + 1, (n) => heavy(n).read(endlessQuery(big)));
  await until("the queue is full", () => refused.length > 0);

  const [v1, ckan] = [
    await heavy().read(rows()),
    await from("2001:db8:1:2::", { authorization: "an old key" }).read(
      `/api/3/action/datastore_search?resource_id=${small.id}`,
    ),
  ];
  for (const reply of [v1, ckan, refused[0]])
    expect(reply).toMatchObject({ status: 429, headers: { "retry-after": "2" } });
  const message = expect.stringContaining("Too many table queries from your address or account");
  expect(JSON.parse(v1.text)).toMatchObject({ code: "rate_limited", detail: message });
  expect(JSON.parse(ckan.text)).toMatchObject({
    success: false,
    error: { __type: "Too Many Requests", message },
  });
  expect(JSON.parse(refused[0].text)).toMatchObject({ status: 429, message });
  expect(refused[0].headers["content-type"]).toBe("application/json");

  const others = [
    () => from("2001:db8:1:3::1").read(rows()),
    () =>
      from("2001:db8:1:2::", { authorization: `Bearer ${token}` }).read(`/api/1/datastore/query/${small.id}`),
    () =>
      from("2001:db8:1:2::", { authorization: token }).read(
        `/api/3/action/datastore_search?resource_id=${small.id}`,
      ),
  ];
  for (const other of others)
    expect(await other()).toMatchObject({ status: 200, text: expect.stringContaining("North") });
  await until("all that is past the share is refused", () => refused.length === 67 - 1 - LEEWAY);
  for (const path of ["/", "/data.json", `/datastore/dump/${small.id}`])
    expect((await heavy().read(path)).status).toBe(200);
});

test("more slow downloads than are computed at a time hold up nobody, and end whole", async () => {
  const slow = await Promise.all(
    Array.from({ length: 8 }, (_, n) => from(`192.0.2.${n}`).open(`/api/v1/tables/${big.id}/download`)),
  );
  expect(await from("192.0.2.99").read(`/api/v1/tables/${small.id}/download`)).toMatchObject({
    status: 200,
    text: "ward\nNorth\n",
  });
  const lines = (await text(slow[0])).trim().split("\n");
  expect(lines.slice(1).filter((line, n) => line === `${n},${"x".repeat(150)}`)).toHaveLength(ROWS);
});

test("a client whose stalled readers hold every open feed is refused, and others get the whole catalog", async () => {
  const stalled = from("192.0.2.1");
  const { places } = OPEN_REPLIES;
  const held = await Promise.all(Array.from({ length: places }, () => stalled.open("/data.json")));
  const refused = flood(3, () => stalled.read("/data.json"));

  await until("another client's wait has made the share bind", async () => {
    expect(JSON.parse((await from("192.0.2.2").read("/data.json")).text).dataset).toHaveLength(600);
    return refused.length === 3;
  });
  expect(refused[0]).toMatchObject({
    status: 429,
    headers: { "retry-after": "2", "access-control-allow-origin": "*" },
  });
  expect(JSON.parse(await text(held[0])).dataset).toHaveLength(600);

  stalled.leave();
  expect((await stalled.read("/data.json")).status).toBe(200);
});
