import { afterEach, expect, test, vi } from "vitest";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, transaction } from "@/lib/db";
import { textIndex } from "@/lib/db/text-index";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { queueRebuild, REBUILD } from "@/lib/harvest/upgrade/rebuild";
import ckan from "@/lib/harvesters/ckan";
import dcat from "@/lib/harvesters/dcat";
import { Graph } from "@/lib/harvesters/rdf/graph";
import { COMMAND_LINE as ADMIN } from "@/lib/model/account/actor";
import { decide, undoDecision } from "@/lib/review/decide";
import { overrideFields } from "@/lib/review/override-fields";
import { getStaffDataset } from "@/lib/review/staff-datasets";
import { takeDown } from "@/lib/review/take-down";
import { DCAT_DATASETS } from "@/lib/vocabulary/namespaces";
import { api, createCaller } from "../support/api";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { editPages, misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";
import { claimTask, findTask, runClaimed, runDueTasks } from "../support/tasks";

useDatabase();
afterEach(() => void vi.restoreAllMocks());

const basics = (raw) => ({ title: raw.title, description: raw.notes, modified: raw.metadata_modified });
const VERSION_1 = (raw) => ({
  ...basics(raw),
  extras: { lineage: raw.lineage, desk: raw.desk, kept: "Yes" },
});
const VERSION_2 = (raw) => ({
  ...basics(raw),
  lineage: raw.lineage,
  contacts: [{ name: raw.desk }],
  extras: { kept: "Yes" },
});
const mapAs = (mapping) => vi.spyOn(ckan, "toDataset").mockImplementation(mapping);

const rebuild = async () => (await queueRebuild(), runDueTasks(REBUILD));

/** A repository whose mapping keeps the lineage among the extras, until `install` is called. */
async function oldPortal(fields = {}, count = 0) {
  mapAs(VERSION_1);
  const portal = misbehavingCkan();
  const sent: Record<string, unknown> = { lineage: "Surveyed on foot" };
  portal.interfere = editPages(({ results }) => results.forEach((found) => Object.assign(found, sent)));
  const world = await scenario({ count }, { review: "all", ...fields }, portal);
  const { repositoryId } = world;
  return {
    ...world,
    sent,
    approve: () => decide(ADMIN, "approve", { repositoryId }),
    async install(mapping = VERSION_2) {
      await db.dataset.updateMany({ where: { repositoryId }, data: { documentVersion: 1 } });
      await db.revision.updateMany({ where: { dataset: { repositoryId } }, data: { masked: null } });
      mapAs(mapping);
    },
    shown: async (title: string) =>
      (await readPublicDatasets({ ids: [(await world.dataset(title)).id] }))[0]?.document,
    /** All that a visitor can read of a dataset. */
    async visible(title: string) {
      const path = `/datasets/${(await world.dataset(title)).id}`;
      const revisions = (await api(null, `GET ${path}/revisions`)).body.items;
      const pages = ["", "/original", ...revisions.map(({ id }) => `/revisions/${id}`)];
      return (
        await Promise.all(pages.map(async (page) => (await api(null, `GET ${path}${page}`)).text))
      ).join();
    },
  };
}

async function inEveryState() {
  const world = await oldPortal();
  const { source, full, dataset, approve } = world;
  for (const id of ["Approved", "Changed", "Refused", "Curated", "Gone", "Secret"]) source.put({ id });
  await full();
  const approval = await approve();
  for (const id of ["Waiting", "Rejected"]) source.put({ id });
  for (const id of ["Changed", "Refused"]) source.put({ id, title: `${id} again` });
  source.remove("Gone");
  const job = await full();
  const ids = [(await dataset("Rejected")).id, (await dataset("Refused again")).id];
  await decide(ADMIN, "reject", { ids, reason: "No" });
  await overrideFields(ADMIN, { id: (await dataset("Curated")).id, overrides: { description: "Ours" } });
  await takeDown(ADMIN, { id: (await dataset("Secret")).id, reason: "Personal data", erase: true });
  await createCaller("admin");
  await world.install();
  return { ...world, job, approval };
}

test.each(["the task", "a harvest", "a dry run"])(
  "when %s upgrades, every revision is read again and nothing else moves",
  async (first) => {
    const { datasets, harvest, full, shown, dataset, visible } = await inEveryState();
    const state = async () => [await datasets(), await db.revision.count(), await db.notification.count()];
    const before = await state();
    const unchanged = { ...NOTHING, unchanged: 6, skipped: 1 };

    if (first === "the task") await rebuild();
    else expect((await harvest({ mode: "full", dryRun: first === "a dry run" })).counts).toEqual(unchanged);
    expect(await state()).toEqual(before);
    expect(await shown("Approved")).toMatchObject({ lineage: "Surveyed on foot", extras: { kept: "Yes" } });
    expect(await shown("Curated")).toMatchObject({ lineage: "Surveyed on foot", description: "Ours" });
    expect(await shown("Changed again")).toMatchObject({ title: "Changed", lineage: "Surveyed on foot" });
    expect(await visible("Refused again")).not.toContain("Refused again");
    const { changes } = await getStaffDataset(ADMIN, await dataset("Changed again"));
    expect(changes.map(({ field }) => field)).toEqual(["title", "modified"]);

    await rebuild();
    expect((await full()).counts).toEqual(unchanged);
    expect(await state()).toEqual(before);
  },
);

test("a run and a decision from before the upgrade can be undone after it", async () => {
  const { job, approval, shown, dataset, publicTitles } = await inEveryState();
  await rebuild();
  await undoJob(ADMIN, job);
  expect(await dataset("Changed")).toMatchObject({ status: "published", pending: null });
  expect(await shown("Gone")).toMatchObject({ lineage: "Surveyed on foot" });
  await undoDecision(ADMIN, approval);
  expect(await publicTitles()).toEqual([]);
});

test("a harvest during the rebuild leaves a real change waiting, and only that", async () => {
  const { source, full, approve, install, datasets, repositoryId } = await oldPortal({}, 600);
  await full();
  await approve();
  await install();
  source.put({ id: "record-000599", title: "Really changed" });
  const [job] = await Promise.all([full(), rebuild()]);
  expect(job.counts).toEqual({ ...NOTHING, updated: 1, unchanged: 599 });
  expect((await datasets()).filter(({ pending }) => pending).map(({ title }) => title)).toEqual([
    "Really changed",
  ]);
  expect(await db.dataset.count({ where: { repositoryId, documentVersion: 1 } })).toBe(0);
}, 60_000);

test("a rebuild that is stopped resumes where it was", async () => {
  const { full, install, repositoryId } = await oldPortal({ review: "none" }, 600);
  await full();
  const stop = new AbortController();
  let mapped = 0;
  await install((raw) => (++mapped === 300 && stop.abort(), VERSION_2(raw)));
  await queueRebuild();
  await runClaimed((await claimTask(REBUILD, stop.signal))!);
  const outdated = () => db.dataset.count({ where: { repositoryId, documentVersion: 1 } });
  expect(await outdated()).toBeGreaterThan(0);
  expect(JSON.parse((await findTask(REBUILD))!.input).after).toBeGreaterThan(0);

  await runDueTasks(REBUILD);
  expect([await outdated(), mapped, await findTask(REBUILD)]).toEqual([0, 600, null]);
}, 60_000);

test.each([
  ["description", { notes: "Never approved" }],
  ["extras", { lineage: "Never approved" }],
])("what a lock on %s masked stays masked, and waits once the lock is lifted", async (field, change) => {
  const world = await oldPortal({ lockedFields: JSON.stringify([field]) });
  const { source, sent, full, approve, install, shown, visible, dataset, repositoryId } = world;
  source.put({ id: "1", title: "First" });
  await full();
  await approve();
  Object.assign(sent, change);
  source.put({ id: "1", title: "Second" });
  await full();
  await approve();

  await install();
  await rebuild();
  expect((await full()).counts).toEqual({ ...NOTHING, unchanged: 1 });
  expect((await shown("Second"))?.lineage).toBe("Surveyed on foot");
  expect(await visible("Second")).not.toContain("Never approved");

  await db.repository.update({ where: { id: repositoryId }, data: { lockedFields: "[]" } });
  await full();
  expect((await dataset("Second")).pending).toBe("changed");
  expect(await visible("Second")).not.toContain("Never approved");
});

test.each([
  ["hid", null],
  ["replaced", { kept: "Yes" }],
])("what a curator %s among the extras does not come out in another field", async (_how, extras) => {
  const { source, sent, full, install, dataset, visible } = await oldPortal({ review: "none" });
  sent.desk = "Erika Mustermann";
  source.put({ id: "1", title: "Curated" });
  await full();
  await overrideFields(ADMIN, { id: (await dataset("Curated")).id, overrides: { extras } });
  await install();
  await full();
  expect(await visible("Curated")).not.toMatch(/on foot|Mustermann/);
  source.put({ id: "1", title: "Renamed" });
  await full();
  expect(await visible("Renamed")).not.toMatch(/on foot|Mustermann/);
});

test("a value that a curator replaced does not come out in a field that was not read before", async () => {
  const { source, sent, full, install, dataset, visible, shown } = await oldPortal({ review: "none" });
  sent.notes = "Kept by Erika Mustermann";
  source.put({ id: "1", title: "Curated" });
  await full();
  await overrideFields(ADMIN, { id: (await dataset("Curated")).id, overrides: { description: "Ours" } });
  await install((raw) => ({ ...VERSION_2(raw), groups: [{ title: raw.notes }] }));
  await rebuild();
  expect(await visible("Curated")).not.toContain("Mustermann");
  expect((await shown("Curated"))?.lineage).toBe("Surveyed on foot");
});

test("RDF that is now read deeper than format 1 read it needs no review, the first time only", async () => {
  const turtle = {
    path: "/catalog.ttl",
    handler: () => (_url, response) =>
      response.writeHead(200, { "content-type": "text/turtle" }).end(`<urn:d> a <${DCAT_DATASETS[0]}> .`),
  };
  const { full, dataset, repositoryId } = await scenario({}, { protocol: "dcat", review: "all" }, turtle);
  const part = (inner: object) => ({ "http://example.org/part": [inner] });
  const describeWith = (furthest: object) =>
    vi.spyOn(Graph.prototype, "describe").mockReturnValue({
      "@id": "urn:d",
      "@type": [DCAT_DATASETS[0]!],
      "http://purl.org/dc/terms/title": [{ "@value": "Deep" }],
      ...part(part(part({ "@id": "urn:far", ...furthest }))),
    });
  vi.spyOn(dcat, "toDataset").mockImplementation((raw) => ({ title: "Deep", lineage: JSON.stringify(raw) }));
  describeWith({});
  await full();
  await decide(ADMIN, "approve", { repositoryId });
  await db.revision.updateMany({ where: { dataset: { repositoryId } }, data: { masked: null } });

  describeWith(part({ "@value": "First" }));
  await full();
  expect((await dataset("Deep")).pending).toBeNull();
  describeWith(part({ "@value": "Second" }));
  await full();
  expect((await dataset("Deep")).pending).toBe("changed");
});

test("a curator who only added an extra hides nothing", async () => {
  const { source, full, install, dataset, shown } = await oldPortal({ review: "none" });
  source.put({ id: "1", title: "Curated" });
  await full();
  const extras = { ...(await shown("Curated"))?.extras, note: "Checked" };
  await overrideFields(ADMIN, { id: (await dataset("Curated")).id, overrides: { extras } });
  await install();
  await rebuild();
  expect(await shown("Curated")).toMatchObject({ lineage: "Surveyed on foot", extras });
});

test("originals are read with the settings that they arrived under", async () => {
  const { source, full, install, shown, repositoryId } = await oldPortal({ review: "none" });
  source.put({ id: "1", title: "Tagged" });
  await full();
  const options = JSON.stringify({ defaultTags: ["unreviewed"] });
  await db.repository.update({ where: { id: repositoryId }, data: { options, state: "pending" } });
  await install((raw, { options }) => ({ ...VERSION_2(raw), keywords: options.defaultTags }));
  await rebuild();
  expect(await shown("Tagged")).toMatchObject({ lineage: "Surveyed on foot", keywords: [] });
});

test("an original that no longer maps keeps its document, and so does one whose plug-in is missing", async () => {
  const { source, full, install, shown, repositoryId } = await oldPortal({ review: "none" });
  for (const id of ["Fails", "Skipped", "Maps"]) source.put({ id });
  await full();
  const before = await Promise.all(["Fails", "Skipped", "Maps"].map(shown));
  await install((raw) => (raw.id === "Skipped" ? { skip: "No" } : raw.id === "Fails" ? {} : VERSION_2(raw)));
  const speak = (protocol) => db.repository.update({ where: { id: repositoryId }, data: { protocol } });

  await speak("missing");
  await rebuild();
  expect(await Promise.all(["Fails", "Skipped", "Maps"].map(shown))).toEqual(before);
  await speak("ckan");
  await rebuild();
  expect(await Promise.all(["Fails", "Skipped"].map(shown))).toEqual(before.slice(0, 2));
  expect((await shown("Maps"))?.lineage).toBe("Surveyed on foot");
});

test("a rebuild mends entries, words and quality, and reports no change to feeds", async () => {
  const [{ key, id }] = await seedDatasets(await createRepository(), [
    { title: "Hedgerows", keywords: ["x"] },
  ]);
  const derived = async () => [
    await db.catalogEntry.findUnique({ where: { datasetKey: key }, omit: { version: true } }),
    await db.revision.findFirst({ where: { datasetKey: key } }),
  ];
  const before = await derived();
  await db.catalogEntry.update({ where: { datasetKey: key }, data: { facts: "{}", slug: null } });
  await db.revision.updateMany({ where: { datasetKey: key }, data: { quality: 0 } });
  await transaction((tx) => textIndex().remove(tx.sql, [key]));

  await rebuild();
  expect(await derived()).toEqual(before);
  expect((await api(null, "GET /datasets?q=hedgerows")).body.items).toMatchObject([{ id }]);
});
