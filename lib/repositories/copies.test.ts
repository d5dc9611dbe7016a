import { beforeAll, beforeEach, expect, test } from "vitest";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { moveIn } from "./move-in/move-in";

useDatabase();

const source = { url: "https://catalog.example.org/data", protocol: "ckan" };
let admin: Caller;
let publisher: Caller;

beforeAll(async () => void (admin = await createCaller("admin")));
beforeEach(async () => void (publisher = await createCaller("publisher")));

const register = (fields = {}) => api(publisher, "POST /repositories", { ...source, ...fields });
const owned = (fields = {}) =>
  createRepository({ ...source, organisationId: publisher.organisationId, ...fields });
const refusalFor = ({ id, name }: { id: string; name: string }) => ({
  status: 409,
  detail: expect.stringContaining("already registered"),
  existing: { id, name },
});

test.each([
  [{}, { url: "https://catalog.example.org/data/" }],
  [{}, { url: "HTTPS://Catalog.Example.ORG:443/data#top" }],
  [{}, { url: "catalog.example.org/data?" }],
  [{}, { url: "http://catalog.example.org/data" }],
  [{}, { options: { pageSize: 500, includeGroups: [] } }],
  [{ url: "https://a.example?x=1&y=a%20b" }, { url: "https://a.example/?y=a+b&x=1" }],
  [{ url: "https://bücher.example/öffentlich" }, { url: "https://xn--bcher-kva.example/%C3%B6ffentlich" }],
  [
    { options: { query: "water", includeGroups: ["a", "b"] } },
    { options: { includeGroups: ["b", "a"], query: "water" } },
  ],
])("after %j, %j is already registered", async (first, second) => {
  const { body } = await register(first);
  expect((await register(second)).body).toMatchObject(refusalFor(body));
});

test.each([
  { url: "https://catalog.example.org/Data" },
  { url: "https://catalog.example.org:8443/data" },
  { url: "https://catalog.example.org/data?set=1" },
  { protocol: "dcat" },
  { options: { query: "water" } },
])("%j is another source", async (fields) => {
  await register();
  expect((await register(fields)).status).toBe(201);
});

test("of several requests at once, one registers it", async () => {
  const replies = await Promise.all([register(), register(), register()]);
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
});

test("no edit or transfer makes a copy", async () => {
  const original = await owned();
  const other = await owned({ options: '{"query":"water"}' });
  const foreign = await createRepository(source);
  const { organisationId } = publisher;

  expect((await api(publisher, `PATCH /repositories/${other.id}`, { options: {} })).body).toMatchObject(
    refusalFor(original),
  );
  expect(
    (await api(admin, `POST /repositories/${foreign.id}/transfer`, { organisationId })).body,
  ).toMatchObject(refusalFor(original));
  expect(await db.repository.count({ where: { organisationId, options: "{}" } })).toBe(1);
});

test("a deleted repository is not restored beside its copy, and its datasets stay withdrawn", async () => {
  const old = await owned({ deletedAt: new Date() });
  await seedDatasets(old, [{ title: "Trees" }]);
  await api(admin, `POST /repositories/${old.id}/settle`, { fate: "withdrawn" });
  const copy = (await register()).body;

  expect((await api(admin, `POST /repositories/${old.id}/restore`)).body).toMatchObject(refusalFor(copy));
  expect((await api(admin, `GET /repositories/${old.id}`)).body).toMatchObject({
    status: "deleted",
    datasets: 0,
  });
});

test("copies that an install already has can be edited, paused, queued, applied and deleted", async () => {
  await owned();
  const path = `/repositories/${(await owned()).id}`;
  const file = (await api(publisher, "GET /repository-definitions")).body;
  const statuses = [
    await api(publisher, `PATCH ${path}`, { name: "Twin", url: `${source.url}/`, options: {} }),
    await api(publisher, `PATCH ${path}`, { paused: true }),
    await api(admin, `POST ${path}/jobs`, {}),
    await api(admin, "PUT /repository-definitions", file),
    await api(publisher, `DELETE ${path}`),
  ].map(({ status }) => status);
  expect(statuses).toEqual([200, 200, 202, 200, 204]);
});

test("the reviewer is told that another organisation has the source, and its publisher is not", async () => {
  const url = "https://shared.example.org";
  const theirs = await createRepository({ url, name: "Their catalog" });
  await createRepository({ url, deletedAt: new Date() });
  const registered = await register({ url: `${url}/` });
  const { id, organisationId } = registered.body;

  const copies = [{ id: theirs.id, name: "Their catalog", organisationName: expect.any(String) }];
  expect((await api(admin, `GET /repositories/${id}`)).body.copies).toEqual(copies);
  expect((await api(admin, `GET /repositories?organisationId=${organisationId}`)).body.items).toMatchObject([
    { copies },
  ]);
  expect(registered.body.copies).toEqual([]);
  expect((await api(publisher, "GET /repositories")).text).not.toContain(theirs.id);
});

test("a list and a move from CKAN find a source under another spelling", async () => {
  const { id } = await owned();
  const list = "url,protocol\nCATALOG.example.org/data/,ckan";
  expect((await api(publisher, "POST /repositories/import", list)).body.items).toMatchObject([
    { outcome: "exists", id, url: source.url },
  ]);

  const { name } = await db.organisation.findUniqueOrThrow({ where: { id: publisher.organisationId } });
  const items = [{ url: `${source.url}/`, type: "ckan", title: "Old", organization: { title: name } }];
  for (const dryRun of [true, false]) {
    expect(await moveIn(COMMAND_LINE, items, { dryRun })).toMatchObject([
      { outcome: "existing", repositoryId: id },
    ]);
  }
});

test("definitions make no copy, yet two repositories may swap their sources", async () => {
  const apply = (repositories: object[], dryRun = false) =>
    api(admin, "PUT /repository-definitions", { repositories, dryRun });
  const [a, b] = ["a", "b"].map((name) => ({
    organisation: "City",
    name,
    url: `https://${name}.example`,
    protocol: "ckan",
  }));

  expect((await apply([a!, { ...b, url: "https://A.example/" }])).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining("b and a"),
  });
  expect(await db.organisation.count({ where: { name: "City" } })).toBe(0);

  const [first] = (await apply([a!, b!])).body.items;
  for (const dryRun of [true, false])
    expect((await apply([{ ...a, name: "c" }], dryRun)).body).toMatchObject(refusalFor(first));
  expect((await apply([{ ...b, url: a!.url }])).body).toMatchObject(refusalFor(first));
  expect(
    (
      await apply([
        { ...a, url: b!.url },
        { ...b, url: a!.url },
      ])
    ).status,
  ).toBe(200);
});

test("a reviewer's list opens beside hand-made datasets, which have no address", async () => {
  await api(publisher, "POST /datasets", { title: "Benches", files: [{ url: "https://example.org/b.csv" }] });
  await Promise.all([register(), register({ url: "https://other.example.org" })]);
  const { status, body } = await api(admin, `GET /repositories?organisationId=${publisher.organisationId}`);
  expect([status, body.total]).toEqual([200, 2]);
});
