import { beforeAll, beforeEach, expect, test } from "vitest";
import { db } from "@/lib/db";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";

useDatabase();

const city = { organisation: "City", name: "City data", url: "https://city.example", protocol: "ckan" };
const maps = {
  ...city,
  name: "Maps",
  protocol: "csw",
  frequency: "weekly",
  options: { pageSize: 10 },
  review: "new",
  lockedFields: ["title"],
};
let admin: Caller;

beforeAll(async () => void (admin = await createCaller("admin")));
beforeEach(() => db.repository.deleteMany());

const exported = async () => (await api(admin, "GET /repository-definitions")).body.repositories;
const apply = (repositories: object[], dryRun = false) =>
  api(admin, "PUT /repository-definitions", { repositories, dryRun });
const outcomes = async (...input: Parameters<typeof apply>) =>
  (await apply(...input)).body.items.map(({ outcome }: { outcome: string }) => outcome);

test("applying twice changes nothing, with ids or without", async () => {
  const namesake = { ...city, url: "https://town.example" };
  expect(await outcomes([city, maps, namesake])).toEqual(["created", "created", "created"]);
  const events = await db.auditEvent.count();

  expect(await outcomes([city, maps, namesake])).toEqual(["unchanged", "unchanged", "unchanged"]);
  expect(await outcomes(await exported())).toEqual(["unchanged", "unchanged", "unchanged"]);
  expect(await db.auditEvent.count()).toBe(events);
});

test("an export rebuilds the same repositories in an empty portal", async () => {
  await apply([city, maps]);
  const file = await exported();
  await db.repository.deleteMany();

  await apply(file);
  expect(await exported()).toEqual(file);
  expect(file[1]).toMatchObject(maps);
});

test("an edit is applied in place, and keeps credentials and a pause", async () => {
  await apply([city]);
  const [definition] = await exported();
  await api(admin, `PATCH /repositories/${definition.id}`, {
    paused: true,
    credentials: { type: "bearer", token: "t" },
  });
  const edited = { ...definition, name: "Renamed", organisation: "Region" };

  expect((await apply([edited], true)).body.items).toMatchObject([
    { outcome: "updated", changed: ["name", "organisation"] },
  ]);
  expect(await exported()).toEqual([definition]);

  await apply([edited]);
  expect((await api(admin, "GET /repositories")).body.items).toMatchObject([
    { name: "Renamed", organisationName: "Region", paused: true, hasCredentials: true },
  ]);
});

test("a deleted repository is not revived", async () => {
  await apply([city]);
  const file = await exported();
  await api(admin, `DELETE /repositories/${file[0].id}`);
  expect(await outcomes(file)).toEqual(["deleted"]);
  expect(await exported()).toEqual([]);
});

test.each([
  [{ protocol: "gopher" }, /Maps: There is no protocol/],
  [{ url: "https://maps.example/?token=hush" }, /Maps: Its URL holds a password or key/],
  [{ frequncy: "daily" }, /frequncy/],
])("a file with %j changes nothing", async (fault, cause) => {
  const { status, text } = await apply([city, { ...maps, ...fault }]);
  expect([status, text]).toEqual([400, expect.stringMatching(cause)]);
  expect(await exported()).toEqual([]);
});
