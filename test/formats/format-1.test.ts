import { readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { checkPassword } from "@/lib/accounts/sign-in/sign-in";
import { configure } from "@/lib/config";
import { sweepFiles } from "@/lib/datastore/pipeline/sweep-files";
import { db, dialect, sql } from "@/lib/db";
import { appliedMigrations, missingMigrations } from "@/lib/db/migrate";
import { dumpTable } from "@/lib/db/table-rows";
import { REBUILD } from "@/lib/harvest/upgrade/rebuild";
import { DOCUMENT_VERSION } from "@/lib/model/dataset/version";
import { backup } from "@/lib/operations/backup/backup";
import { restore } from "@/lib/operations/backup/restore";
import { openInstall } from "@/lib/operations/install/open-install";
import { openCredentials } from "@/lib/repositories/stored-credentials";
import { api } from "../support/api";
import { harvestNow } from "../support/fixtures";
import { newFolder, newInstall, storedFiles, useDatabaseOf, type Install } from "../support/installs";
import { servedRows } from "../support/tables";
import { runDueTasks } from "../support/tasks";
import { fixture, layOutFormat1, PASSWORD, SOURCE_KEY } from "./format-1";

type Row = Record<string, unknown>;
type Stored = { rows: Record<string, Row[]>; files: Record<string, string>; secret: string };

const facts = JSON.parse(readFileSync(fixture("facts.json"), "utf8"));
const admin = { token: facts.adminToken };

/** What migrations rightly do to a row of format 1, by table. Everything else must come through as it was. */
const MIGRATED: Record<string, (row: Row) => Row> = {
  // Leases and places in the queue are the tasks' now.
  Job: ({ crashes, leaseExpiresAt, ...job }) => job,
  DataTable: ({ queuedAt, attempt, crashes, leaseExpiresAt, step, ...table }) => table,
};

// The day on which it was made, when its session and invitation were good and its decisions could be undone.
beforeAll(() => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(facts.createdAt) + 60_000 });
  configure({ HARVEST_PUBLIC_URL: facts.portalUrl });
});
afterAll(() => void vi.useRealTimers());

const readRows = (file: string): Row[] =>
  readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line) => (line ? JSON.parse(line) : []));

const beside = async (folder: string) => ({
  files: await storedFiles(folder),
  secret: readFileSync(join(folder, "secret"), "utf8"),
});

async function storedIn({ HARVEST_DATA_DIR }: Install): Promise<Stored> {
  const rows: Stored["rows"] = {};
  const file = join(newFolder(), "rows");
  await dialect().snapshot(async (snapshot) => {
    for (const table of await snapshot.tables()) {
      await dumpTable(snapshot, table, file);
      rows[table.name] = readRows(file);
    }
  });
  return { rows, ...(await beside(HARVEST_DATA_DIR)) };
}

async function storedInBackup(): Promise<Stored> {
  const cwd = newFolder();
  await extract({ file: fixture("backup.tar.gz"), cwd });
  const tables = Object.keys(JSON.parse(readFileSync(join(cwd, "manifest.json"), "utf8")).rows);
  const rows = tables.map((name) => [name, readRows(join(cwd, "database", `${name}.jsonl`))]);
  return { rows: Object.fromEntries(rows), ...(await beside(cwd)) };
}

/** Whatever was queued or under way is a task. */
async function expectTasks({ Job, DataTable, Delivery }: Stored["rows"]) {
  const expected = [
    ...Job!
      .filter((job) => job.activeKey)
      .map(({ id, attempt }) => ({ key: `job ${id}`, input: { id }, attempt })),
    ...DataTable!.filter((table) => table.queuedAt).map(({ id }) => ({ key: `table ${id}`, input: { id } })),
    { key: REBUILD, input: { after: 0 } },
    ...Delivery!.map(({ id, channel, payload, attempts, lastError }) => {
      return {
        key: `delivery ${id}`,
        input: { id, channel, sealed: payload },
        failures: attempts,
        lastError,
      };
    }),
  ];
  const tasks = (await db.task.findMany()).map((task) => ({ ...task, input: JSON.parse(task.input) }));
  expect(expected.length).toBeGreaterThanOrEqual(2);
  expect(tasks).toHaveLength(expected.length);
  for (const task of expected) expect(tasks).toContainEqual(expect.objectContaining(task));
}

async function expectWhole(install: Install, before: Stored) {
  const after = await storedIn(install);
  expect([after.files, after.secret]).toEqual([before.files, before.secret]);
  expect(Object.keys(before.files)).toHaveLength(10);
  expect(Object.keys(before.rows).length).toBeGreaterThanOrEqual(23);
  expect(missingMigrations(await appliedMigrations(sql))).toEqual([]);

  const { Delivery, Counter, ...tables } = before.rows;
  await expectTasks(before.rows);
  for (const [table, rows] of Object.entries({
    ...tables,
    Counter: Counter!.filter(({ name }) => name !== "tables.turn"),
  })) {
    // Only workers on PostgreSQL use host slots.
    if (table !== "HostSlot") expect(rows.length, table).toBeGreaterThan(0);
    const kept = after.rows[table]!.filter((row) => table !== "Setting" || row.key !== "install");
    const expected = rows.map(MIGRATED[table] ?? ((row) => row));
    expect(kept, table).toHaveLength(rows.length);
    for (const row of expected) expect(kept, table).toContainEqual(expect.objectContaining(row));
  }

  // The data steps of later migrations.
  expect(await db.auditEvent.count({ where: { decisionId: facts.decisionId } })).toBe(1);
  expect(await db.decision.findMany({ where: { undoneAt: { not: null } } })).toMatchObject([{ restored: 1 }]);
}

async function get(path: string, caller: { token: string } | null = admin) {
  const { status, body } = await api(caller, `GET ${path}`);
  expect(status, path).toBe(200);
  return body;
}
const listed = async (path: string, field: string, caller?: null) =>
  (await get(path, caller)).items.map((item: Row) => item[field]).sort();

/** The dispatcher also checks each reply against its schema. */
async function expectServed() {
  expect(await listed("/datasets?limit=100", "title", null)).toEqual([
    ...["Air quality in district 0", "Bus stops in district 1", "Changed", "Curated", "Dead link"],
    ...["Held one", "Held two", "Rainfall", "Seats", "Undoable"],
  ]);
  expect(await listed("/datasets?q=curated 洪水", "title", null)).toEqual(["Curated"]);
  for (const id of await listed("/datasets?limit=100", "id", null)) {
    await get(`/datasets/${id}`, null);
    for (const page of ["revisions", "original"]) await get(`/datasets/${id}/${page}`);
  }

  const staff = (await get("/review/datasets?limit=100")).items;
  const titled = (title: string) => staff.find((dataset: Row) => dataset.title === title);
  expect(staff).toHaveLength(15);
  for (const { id } of staff) await get(`/review/datasets/${id}`);
  expect(await listed("/review/datasets?waiting=new", "title")).toEqual(["Pending", "Undone"]);
  expect(await listed("/review/datasets?waiting=changed", "title")).toEqual(["Changed"]);
  expect(await listed("/review/datasets?waiting=held", "title")).toEqual(["Held one", "Held two"]);
  expect(titled("Rejected").rejection).toMatchObject({ reason: "It has no files." });
  expect([titled("Withdrawn").status, titled("Taken down").takenDown]).toEqual(["withdrawn", true]);

  expect(await listed("/repositories", "name")).toEqual(["Broken", "City", "River", "Stalled", "Unreviewed"]);
  for (const id of await listed("/repositories", "id")) await get(`/repositories/${id}`);
  const city = await db.repository.findFirstOrThrow({ where: { name: "City" } });
  expect(openCredentials(city.credentials)).toMatchObject([{ token: SOURCE_KEY }]);
  expect(await listed("/jobs", "id")).toHaveLength(7);
  for (const id of await listed("/jobs", "id"))
    for (const page of ["", "/records"]) await get(`/jobs/${id}${page}`);
  await get("/history");

  // Nothing that is in use looks left over, even a day later.
  await sweepFiles(new Date(0), new Date(vi.getRealSystemTime() + 86_400_000));
  const tableOf = (name: string) => db.dataTable.findFirstOrThrow({ where: { url: { endsWith: name } } });
  const [rain, trees, seats] = await Promise.all(["rain.csv", "trees.csv", "seats.csv"].map(tableOf));
  expect(await listed("/tables", "state")).toEqual(["failed", "ready", "ready", "ready"]);
  expect(await servedRows(rain!.id)).toEqual([
    { day: "2024-01-01", mm: 1.5 },
    { day: "2024-01-02", mm: 0 },
  ]);
  expect(await servedRows(trees!.id)).toContainEqual({ tree: "Érable", height: 12 });
  expect(JSON.stringify(await get(`/tables/${seats!.id}/rows`, null))).toContain("South");
  expect(JSON.stringify(await get(`/tables/${rain!.id}/dictionary`))).toContain("Rain in millimetres");
  expect(await get(`/tables/${rain!.id}/rejected`)).toContain("2024-01-03");
  const upload = await db.upload.findFirstOrThrow();
  expect(await get(`/uploads/${upload.id}/seats.csv`, null)).toBe("ward,seats\nNorth,3\nSouth,4\n");

  expect(await listed("/users", "status")).toEqual(["active", "active", "invited"]);
  expect(await get("/account", { token: facts.publisherToken })).toMatchObject({ role: "publisher" });
  expect(await checkPassword("admin@example.org", PASSWORD, "127.0.0.1")).toBe((await get("/account")).id);
  expect(await get("/site/settings")).toMatchObject({ name: "Alderhaven Data", legalLinks: [{}] });
  expect(await get("/site/logo", null)).toContain("<circle");
  expect([(await get("/webhooks")).items, (await get("/deliveries")).items]).toMatchObject([[{}], [{}]]);
  expect((await get("/notifications")).total).toBeGreaterThan(0);
  expect(await listed("/audit?limit=100", "id")).toHaveLength(35);

  expect((await api(admin, `POST /decisions/${facts.decisionId}/undo`, {})).status).toBe(200);
  expect(await listed("/review/datasets?waiting=new", "title")).toEqual(["Pending", "Undoable", "Undone"]);
}

test("an install of format 1 upgrades in place, whole", async () => {
  const install = await newInstall();
  await layOutFormat1(install);
  await useDatabaseOf(install);
  const before = await storedIn(install);
  await openInstall();
  await expectWhole(install, before);
  await expectServed();
});

test("reading the originals of format 1 again changes no verdict, address or original", async () => {
  const install = await newInstall();
  await layOutFormat1(install);
  await useDatabaseOf(install);
  await openInstall();
  const state = () =>
    Promise.all([
      db.dataset.findMany({ omit: { documentVersion: true }, orderBy: { key: "asc" } }),
      db.revision.findMany({ omit: { document: true, documentHash: true }, orderBy: { id: "asc" } }),
      db.catalogEntry.findMany({ select: { slug: true, live: true }, orderBy: { datasetKey: "asc" } }),
      db.notification.count(),
      db.job.count(),
    ]);
  const before = await state();
  await runDueTasks(REBUILD);
  expect(await state()).toEqual(before);
  expect(await db.dataset.count({ where: { documentVersion: DOCUMENT_VERSION } })).toBe(15);
  await expectServed();

  const city = await db.repository.findFirstOrThrow({ where: { name: "City" } });
  expect((await harvestNow(city, { reimport: true })).counts).toMatchObject({ updated: 0, unchanged: 8 });
});

test("a backup of format 1 restores whole", async () => {
  const install = await newInstall();
  await useDatabaseOf(install);
  await restore(fixture("backup.tar.gz"));
  await useDatabaseOf(install);
  await openInstall();
  await expectWhole(install, await storedInBackup());
  await expectServed();
});

test("a SQLite folder of format 1 moves whole by way of a new backup", async () => {
  const [old, install] = [await newInstall(""), await newInstall()];
  await layOutFormat1(old);
  await useDatabaseOf(old);
  const before = await storedIn(old);
  await openInstall();
  const archive = join(newFolder(), "backup.tar.gz");
  await backup(archive);

  await useDatabaseOf(install);
  await restore(archive);
  // A backup leaves out the processes that were running.
  const { Worker, HostSlot, ...rows } = before.rows;
  await expectWhole(install, { ...before, rows });
  await expectServed();
});
