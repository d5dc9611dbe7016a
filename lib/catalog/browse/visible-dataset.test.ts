import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { scenario } from "@/test/support/scenario";
import { sitemapIndex, sitemapPart } from "../present/sitemap";
import { isGone } from "./visible-dataset";

useDatabase();

let admin: Caller;
beforeAll(async () => {
  admin = await createCaller("admin");
});

async function reviewedDataset(first: object) {
  const repository = await createRepository({ review: "all" });
  const revise = async (draft: object) => (await seedDatasets(repository, [{ remoteId: "1", ...draft }]))[0]!;
  const { id, key } = await revise(first);
  const decide = async (action: string) =>
    expect((await api(admin, `POST /datasets/${action}`, { ids: [id] })).body.changed).toBe(1);

  /** All that a caller can read about it. */
  async function everything(caller: Caller | null) {
    const revisions = await db.revision.findMany({ where: { datasetKey: key } });
    const paths = [
      `?repository=${repository.id}`,
      ...["", "/revisions", "/original"].map((path) => `/${id}${path}`),
      ...revisions.flatMap((revision) => [
        `/${id}/revisions/${revision.id}`,
        `/${id}/original?revisionId=${revision.id}`,
      ]),
    ];
    const replies = await Promise.all(paths.map((path) => api(caller, `GET /datasets${path}`)));
    return replies.map(({ text }) => text).join("\n");
  }
  return { id, repository, revise, decide, everything };
}

const found = async (q: string) => (await api(null, `GET /datasets?q=${q}`)).body.total;

test("a dataset is unknown, then public, then gone", async () => {
  const { id, decide } = await reviewedDataset({ title: "Puffins" });
  const standing = async () => [
    (await api(null, `GET /datasets/${id}`)).status,
    (await api(null, `GET /datasets/${id}/original`)).status,
    await found("puffins"),
    await isGone(id),
    (await sitemapPart(0)).includes(id),
  ];
  expect(await standing()).toEqual([404, 404, 0, false, false]);
  await decide("approve");
  expect(await standing()).toEqual([200, 200, 1, false, true]);
  await api(admin, `POST /datasets/${id}/takedown`, { reason: "Court order", erase: true });
  expect(await standing()).toEqual([410, 410, 0, true, false]);
  expect((await api(admin, `GET /datasets/${id}`)).body.status).toBe("withdrawn");
  expect((await api(admin, `GET /datasets/${id}/revisions`)).status).toBe(200);
  expect(await sitemapIndex()).toContain("/sitemap.xml?part=0</loc>");
});

test("a dataset that is taken down before it was ever public stays unknown", async () => {
  const { id } = await reviewedDataset({ title: "Never shown" });
  expect((await api(admin, `POST /datasets/${id}/takedown`, { reason: "Private" })).status).toBe(200);
  expect((await api(null, `GET /datasets/${id}`)).status).toBe(404);
});

test("visitors see approved revisions only, and diffs step over the others", async () => {
  const { id, revise, decide, everything } = await reviewedDataset({
    title: "Ferries",
    description: "First",
  });
  await decide("approve");
  await revise({ title: "Ferries", description: "Rejectedword" });
  await decide("reject");
  await revise({ title: "Ferries", description: "Second" });
  await decide("approve");
  await revise({ title: "Ferries", description: "Pendingword", keywords: ["Pendingword"] });

  expect(await everything(null)).not.toMatch(/Rejectedword|Pendingword|admin-/);
  expect(await everything(admin)).toMatch(/Rejectedword[^]*Pendingword/);
  expect([await found("rejectedword"), await found("pendingword"), await found("ferries+second")]).toEqual([
    0, 0, 1,
  ]);

  const { body: revisions } = await api(null, `GET /datasets/${id}/revisions`);
  expect(revisions).toMatchObject({
    total: 2,
    items: [{ published: true, fields: ["description"] }, { first: true }],
  });
  expect((await api(null, `GET /datasets/${id}/revisions/${revisions.items[0].id}`)).body.changes).toEqual([
    { field: "description", before: "First", after: "Second" },
  ]);
});

test("a curator's title and the source's new description both hold, and the old title shows nowhere", async () => {
  const source = { title: "Secretname", translations: { de: { title: "Secretname auf Deutsch" } } };
  const { id, revise, decide, everything } = await reviewedDataset({ ...source, description: "Old" });
  await decide("approve");
  expect(await found("secretname")).toBe(1);
  await api(admin, `PUT /datasets/${id}/overrides`, { overrides: { title: "Curated" } });
  await revise({ ...source, description: "New" });
  await decide("approve");

  expect((await api(null, `GET /datasets/${id}`)).body).toMatchObject({
    title: "Curated",
    description: "New",
  });
  expect(await everything(null)).not.toContain("Secretname");
  expect([await found("secretname"), await found("curated")]).toEqual([0, 1]);
  expect((await api(admin, `GET /datasets/${id}`)).body.staff.overridden).toContainEqual({
    field: "title",
    before: "Secretname",
    after: "Curated",
  });
});

test("an original that holds a value which a lock kept out is never public", async () => {
  const { source, full, repositoryId, dataset } = await scenario({}, { lockedFields: '["title"]' });
  source.put({ id: "1", title: "Reviewed", modified: "2020-01-01T00:00:00Z" });
  await full();
  const { id } = await dataset("Reviewed");
  const status = async () => (await api(null, `GET /datasets/${id}/original`)).status;
  expect(await status()).toBe(200);

  source.put({ id: "1", title: "Never reviewed" });
  await full();
  expect(await status()).toBe(403);

  await db.repository.update({ where: { id: repositoryId }, data: { lockedFields: "[]", review: "all" } });
  expect(await status()).toBe(403);
  await full();
  expect(await status()).toBe(403);
});

test("an original is served as text that a browser will not run", async () => {
  const { id, decide } = await reviewedDataset({ title: "<script>alert(1)</script>" });
  await decide("approve");
  const { headers, text } = await api(null, `GET /datasets/${id}/original`);
  expect(text).toContain("<script>alert(1)</script>");
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-type": "text/plain; charset=utf-8",
    "x-content-type-options": "nosniff",
    "content-security-policy": expect.stringContaining("sandbox"),
  });
});
