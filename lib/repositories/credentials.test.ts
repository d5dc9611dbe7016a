import { afterAll, beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db";
import { decrypt } from "@/lib/secrets";
import { startSource } from "@/test/sources/source";
import ckan from "@/test/sources/ckan";
import { api, type Caller, createCaller } from "@/test/support/api";
import { runCli } from "@/test/support/cli";
import { useDatabase } from "@/test/support/database";
import { harvestNow } from "@/test/support/fixtures";

useDatabase();

const TOKEN = "secret-token-7Hq2";
const KEY = "secret-key-9Zx4";
const bearer = { type: "bearer", token: TOKEN };
const queryKey = { type: "query", parameters: { api_key: KEY } };
let admin: Caller;
let isRefusing = false;

// It answers only to both secrets, and repeats them when it refuses, as careless servers do.
const source = await startSource(
  {
    path: ckan.path,
    handler(catalog) {
      const answer = ckan.handler(catalog);
      return (url, response, request) => {
        const isKnown =
          request.headers.authorization === `Bearer ${TOKEN}` && url.searchParams.get("api_key") === KEY;
        if (isKnown && !isRefusing) return answer(url, response, request);
        return response.writeHead(403).end(`Refused ${request.url} for ${request.headers.authorization}`);
      };
    },
  },
  { count: 3 },
);

beforeAll(async () => void (admin = await createCaller("admin")));
afterAll(() => source.close());

async function register(fields = {}) {
  const { organisationId } = await createCaller("publisher");
  return (
    await api(admin, "POST /repositories", {
      url: `${source.url}/?api_key=${KEY}`,
      protocol: "ckan",
      organisationId,
      credentials: bearer,
      ...fields,
    })
  ).body;
}

async function savedOf({ id }: { id: string }) {
  const { credentials } = await db.repository.findUniqueOrThrow({ where: { id } });
  return credentials && JSON.parse(decrypt(credentials));
}

test("a saved secret is in no reply, history row or export", async () => {
  const repository = await register({ protocol: undefined, review: "none" });
  const good = await harvestNow(repository);
  isRefusing = true;
  const refused = await harvestNow(repository, { mode: "full" }).finally(() => (isRefusing = false));
  expect([repository.protocol, good.counts.added, refused.status]).toEqual(["ckan", 3, "failed"]);

  const paths = [
    "/repositories",
    `/repositories/${repository.id}`,
    "/repository-definitions",
    "/jobs",
    `/jobs/${refused.id}`,
    `/jobs/${good.id}/records`,
    "/review/datasets",
    "/datasets",
  ];
  const replies = await Promise.all(paths.map((path) => api(admin, `GET ${path}`)));
  const rows = await Promise.all([
    db.repository.findMany(),
    db.job.findMany(),
    db.jobRecord.findMany(),
    db.auditEvent.findMany(),
    db.notification.findMany(),
  ]);

  expect(replies.map(({ status }) => status)).toEqual(paths.map(() => 200));
  expect(JSON.stringify([repository, replies, rows])).not.toMatch(/secret-(token|key)/);
});

test("a saved secret is not in the log of a run that the source refuses", async () => {
  const env = { HARVEST_LOG_LEVEL: "debug" };
  const added = await runCli(
    ["repository", "add", `${source.url}/?api_key=${KEY}`, "--protocol", "ckan", "--json"],
    env,
  );
  const run = await runCli(["harvest", JSON.parse(added.stdout).id, "--json"], env);

  expect(JSON.parse(run.stdout).status).toBe("failed");
  expect(JSON.stringify([added, run])).not.toContain(KEY);
}, 60_000);

test("secrets are lifted out of the URL, with or without its scheme", async () => {
  const repository = await register({
    url: `reader:p%40ss@example.org/csw?x=1&api_key=${KEY}`,
    credentials: undefined,
  });
  expect(repository).toMatchObject({
    url: "https://example.org/csw?x=1",
    name: "example.org",
    hasCredentials: true,
  });
  expect(await savedOf(repository)).toEqual([
    { type: "basic", username: "reader", password: "p@ss" },
    queryKey,
  ]);
});

test.each([
  ["are kept by an edit that leaves them out", { name: "Renamed" }, [bearer, queryKey]],
  ["are kept for another path at the same origin", { url: `${source.origin}/v2` }, [bearer, queryKey]],
  [
    "take a new key from the URL",
    { url: `${source.url}/?api_key=new` },
    [bearer, { type: "query", parameters: { api_key: "new" } }],
  ],
  ["are replaced", { credentials: { type: "bearer", token: "new" } }, [{ type: "bearer", token: "new" }]],
  ["are erased by null", { credentials: null }, null],
  ["are erased by another host", { url: "https://example.org" }, null],
  ["are erased by another port", { url: "http://127.0.0.1:1" }, null],
  [
    "do not follow a new host that brings its own",
    { url: "https://example.org/?token=own" },
    [{ type: "query", parameters: { token: "own" } }],
  ],
])("saved credentials %s", async (_, change, expected) => {
  const repository = await register();
  await api(admin, `PATCH /repositories/${repository.id}`, change);
  expect(await savedOf(repository)).toEqual(expected);
});
