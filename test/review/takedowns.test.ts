import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/config";
import { db, dialect } from "@/lib/db";
import { unpackText } from "@/lib/db/packed-text";
import { api, type Caller, createCaller } from "../support/api";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";
import { listedCatalog } from "../support/listed-catalog";
import { serve } from "../support/serve";
import { settleImports } from "../support/tables";

useDatabase();

let ada: Caller;
beforeAll(async () => void (ada = await createCaller("admin")));

const newDoi = () => `https://doi.org/10.1234/${randomUUID()}`;
const takeDown = (id: string, more = {}) =>
  api(ada, `POST /datasets/${id}/takedown`, { reason: "Asked to", ...more });
const visit = (id: string) => api(null, `GET /datasets/${id}`);

async function copies(...policies: string[]) {
  const identifiers = [newDoi()];
  const ids: string[] = [];
  for (const review of policies) {
    const repository = await createRepository({ review, name: `Catalog ${ids.length}` });
    ids.push((await seedDatasets(repository, [{ title: "Tides", identifiers }]))[0]!.id);
  }
  return ids;
}

test("a takedown covers a dataset's copies, public or waiting, unless they are left out", async () => {
  const [first, second, kept, waiting] = await copies("none", "none", "none", "all");
  expect((await api(ada, `GET /review/datasets/${first}/copies`)).body.items).toMatchObject([
    { id: second, repositoryName: "Catalog 1", status: "published" },
    { id: kept },
    { id: waiting, status: "pending" },
  ]);
  await takeDown(first, { copies: [second, waiting] });
  await api(ada, "POST /datasets/approve", { ids: [waiting] });
  const replies = await Promise.all([first, second, kept, waiting].map(visit));
  expect(replies.map(({ status }) => status)).toEqual([410, 410, 200, 404]);
});

test("with no choice made it covers them all, and a dataset that is no copy is refused", async () => {
  const [[first, second], [stranger]] = [await copies("all", "none"), await copies("none")];
  expect((await takeDown(first, { copies: [stranger] })).status).toBe(400);
  expect((await takeDown(first)).body.copies).toMatchObject([{ id: second, status: "withdrawn" }]);
  expect([(await visit(second)).status, (await visit(stranger)).status]).toEqual([410, 200]);
});

test("a correction reaches the copies, and leaves their own corrections alone", async () => {
  const [first, second] = await copies("none", "none");
  await api(ada, `PUT /datasets/${second}/overrides`, { overrides: { rights: "Its own" }, copies: [] });
  await api(ada, `PUT /datasets/${first}/overrides`, { overrides: { title: "Corrected" } });
  expect((await visit(second)).body).toMatchObject({ title: "Corrected", rights: "Its own" });
  expect((await visit(first)).body.rights).toBeUndefined();

  await api(ada, `PUT /datasets/${first}/overrides`, { overrides: {} });
  expect((await visit(second)).body).toMatchObject({ title: "Tides", rights: "Its own" });
});

test.each([false, true])("a takedown outlives its repository (erased: %s)", async (erase) => {
  const records = [
    { identifier: "1", title: "Home addresses" },
    { identifier: "2", title: "Bus stops" },
  ];
  const { repository, dataset } = await listedCatalog(ada, records);
  await takeDown((await dataset("Home addresses")).id, { erase });
  await api(ada, `DELETE /repositories/${repository.id}`);

  const again = await createRepository({ url: repository.url, protocol: "dcat" });
  expect((await harvestNow(again)).counts).toMatchObject({ added: 1, skipped: 1 });
});

test("another agency's record with the same identifier and words is not taken for it", async () => {
  const budget = [{ identifier: "1", title: "Budget", description: "The annual budget" }];
  await takeDown((await (await listedCatalog(ada, budget)).dataset("Budget")).id);
  expect(await (await listedCatalog(ada, budget)).titles()).toEqual(["Budget"]);
});

test("taking down one member of a series that shares a DOI spares the later ones", async () => {
  const doi = newDoi();
  const member = (identifier: string, title: string, year: number) => ({
    id: identifier,
    title,
    notes: "Counted each year",
    extras: [
      { key: "identifier", value: doi },
      { key: "temporal_start", value: String(year) },
    ],
  });
  let packages = [member("a", "Census 2020", 2020)];
  const server = await serve((url) => {
    const results = /id:\{/.test(url.searchParams.get("fq") ?? "") ? [] : packages;
    return { success: true, result: { count: results.length, results } };
  });
  onTestFinished(() => server.close());
  const repository = await createRepository({ url: server.url });
  await harvestNow(repository);
  await takeDown((await db.dataset.findFirstOrThrow({ where: { repositoryId: repository.id } })).id);

  const renamed = { ...member("d", "Census 2020", 2020), notes: "Reworded" };
  packages = [...packages, member("b", "Census 2021", 2021), member("c", "Census 2020", 2022), renamed];
  await harvestNow(repository, { mode: "full" });
  const stored = await db.dataset.findMany({ where: { repositoryId: repository.id, takenDownAt: null } });
  expect(stored.map(({ remoteId }) => remoteId).sort()).toEqual(["b", "c"]);
});

/** Every row of every table, with the originals unpacked. */
async function allRows() {
  const rows = await dialect().snapshot(async (sql) => {
    const all = [];
    for (const { name } of await sql.tables()) all.push(await sql.all(`SELECT * FROM "${name}"`));
    return all;
  });
  const originals = (await db.revision.findMany()).map(({ original }) => unpackText(original));
  return JSON.stringify([rows, originals]);
}

/** Another process reads them: closing a database's file in this one would drop its locks. */
function filesHolding(word: RegExp) {
  const folder = config().HARVEST_DATA_DIR;
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith("-shm"))
    .filter((entry) =>
      word.test(
        execFileSync("cat", [join(entry.parentPath, entry.name)], { encoding: "latin1", maxBuffer: 2 ** 28 }),
      ),
    )
    .map(({ name }) => name);
}

test("erasing a re-linked, corrected dataset leaves its words in no row and no file", async () => {
  const record = {
    identifier: "old",
    title: "Zyxwquokka addresses",
    description: "Vwxyznumbat ".repeat(3000),
  };
  const { harvest, repositoryId, dataset } = await listedCatalog(ada, [record], { review: "all" });
  const { id } = await dataset(record.title);
  await api(ada, "POST /datasets/approve", { repositoryId });
  await api(ada, `PUT /datasets/${id}/overrides`, { overrides: { title: "Zyxwquokka, corrected" } });
  await harvest([{ ...record, identifier: "new" }], { dryRun: true });
  await harvest();
  expect((await api(ada, `POST /repositories/${repositoryId}/relink`)).body).toEqual({ relinked: 1 });
  if (dialect().provider === "sqlite")
    writeFileSync(join(config().HARVEST_DATA_DIR, "catalog.before-0003_trust.sqlite"), record.title);
  const words = /quokka|numbat/i;
  expect(await allRows()).toMatch(words);

  await takeDown(id, { erase: true });
  expect(await allRows()).not.toMatch(words);
  expect(filesHolding(words)).toEqual([]);
  expect((await harvest([record])).counts).toMatchObject({ added: 0, skipped: 1 });
});

test("erasing a hand-made dataset takes its title out of the audit log", async () => {
  const publisher = await createCaller("publisher");
  const upload = await api(
    publisher,
    "POST /uploads?fileName=wombats.csv",
    "name,street\nWombat,High Street\n",
  );
  const { id } = (
    await api(publisher, "POST /datasets", { title: "Wombat owners", files: [{ url: upload.body.url }] })
  ).body;
  await api(ada, "POST /datasets/approve", { ids: [id] });
  await settleImports();
  const table = await db.dataTable.findFirstOrThrow({ where: { dataset: { id } } });
  await api(publisher, "POST /tables/reimport", { ids: [table.id] });

  await takeDown(id);
  await takeDown(id, { erase: true });
  expect(await allRows()).not.toMatch(/wombat/i);
  expect(filesHolding(/wombat/i)).toEqual([]);
  expect((await api(ada, `GET /audit?subjectId=${id}&limit=2`)).body.items).toMatchObject([
    { summary: "Erased 1 dataset: Asked to" },
    { summary: "Took down 1 dataset: Asked to" },
  ]);
});
