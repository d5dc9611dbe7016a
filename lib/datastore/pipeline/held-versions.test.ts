import { afterEach, describe, expect, test, vi } from "vitest";
import { GET as dump } from "@/app/datastore/dump/[id]/route";
import { dispatchDkan } from "@/lib/api/dkan/dispatch";
import { db } from "@/lib/db";
import { COMMAND_LINE as ADMIN } from "@/lib/model/account/actor";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { useHostedFiles } from "@/test/support/hosted-files";
import { keysOf } from "@/test/support/installs";
import { settleImports } from "@/test/support/tables";
import { claimTask, findTask, runClaimed } from "@/test/support/tasks";
import { datastoreActions } from "../compat/ckan-actions";
import { setDictionary } from "../dictionary/edit-dictionary";
import { acceptTables, chooseReading, dropTables } from "../manage-tables";
import { recheckTables } from "../recheck-tables";
import { tableKey } from "./queue";
import { GRACE_MS, sweepFiles } from "./sweep-files";

useDatabase();
const { files, statuses, host, publish, imported } = useHostedFiles();
afterEach(() => void vi.useRealTimers());

const csv = (rows: number, header = "road,from,to,cost") =>
  [header, ...Array.from({ length: rows }, (_, row) => header.replace(/[^,]+/g, `${row + 1}`))].join("\n");
const GOOD = csv(50);
const SORRY = "The service is not available at the moment.";

/** Lets time pass with no harvest, and the worker do what has come due. */
async function wait(hours: number) {
  const then = Date.now() + hours * 3_600_000;
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  vi.setSystemTime(then);
  await settleImports();
}

describe("which versions are held", () => {
  test.each([
    ["an error sentence", SORRY],
    [
      "a database's error",
      "Warning: mysqli_connect(): Too many connections\nin /var/www/db.php on line 12\n",
    ],
    ["the header alone", csv(0)],
    ["9 rows of 50", csv(9)],
    ["one column of four", csv(50, "road")],
    ["as many columns, but others", csv(50, "road,x,y,z,w")],
  ])("%s", async (_, content) => {
    const table = await imported(GOOD);
    const { current } = await table.view();
    await table.harvest(content);
    expect(await table.view()).toMatchObject({ state: "held", outdated: true, current });
    expect(await table.rows()).toHaveLength(50);

    await table.harvest(csv(51));
    expect(await table.view()).toMatchObject({ state: "ready", outdated: false, held: null });
    expect(await table.tables()).toMatchObject([{ heldAt: null }]);
    expect(await findTask(tableKey(table.id))).toBeNull();
  });

  test.each([
    ["a fifth of the rows", csv(10)],
    ["half of the columns", csv(50, "cost,road")],
    ["headers in another case", csv(50, "Road,FROM,To,Cost ($)")],
  ])("not %s", async (_, content) => {
    const table = await imported(GOOD);
    await table.harvest(content);
    expect(await table.view()).toMatchObject({ state: "ready", outdated: false });
  });

  test("not the same file, read as someone chose", async () => {
    const table = await imported(GOOD);
    await chooseReading(ADMIN, { ids: [table.id], choices: { headerRow: 0 } });
    await settleImports();
    expect(await table.view()).toMatchObject({ state: "ready", current: { rows: 51 } });
  });

  test("none that a later file or link has overtaken", async () => {
    const [broken, moved] = [await imported(GOOD), await imported(GOOD)];
    for (const table of [broken, moved]) await table.harvest(csv(1));
    await broken.harvest('road\n"cut');
    await moved.revise([{ downloadUrl: host("<html>") }]);
    await settleImports();
    for (const table of [broken, moved])
      expect(await table.view()).toMatchObject({ state: "failed", held: null, current: { rows: 50 } });
  });
});

describe("accepting", () => {
  test("its publisher is told once, and can publish it after any sweep", async () => {
    const table = await imported(GOOD);
    const publisher = await createCaller("publisher", table.repository.organisationId);
    await table.harvest(csv(40, "street,cost,days"));
    await table.harvest(csv(41, "street,days"));
    expect((await api(publisher, "GET /notifications")).body.items).toMatchObject([
      { kind: "table-held", body: expect.stringContaining("only 1 of the table's 4 columns") },
    ]);
    await sweepFiles(new Date(0), new Date(Date.now() + GRACE_MS + 1000));
    await setDictionary(ADMIN, { id: table.id, dictionary: { fields: [{ name: "days", type: "string" }] } });
    await settleImports();

    const accepted = await api(publisher, "POST /tables/accept", { ids: [table.id] });
    expect([accepted.body.changed, (await table.rows())?.length]).toEqual([1, 41]);
    await settleImports();
    expect(await table.view()).toMatchObject({ state: "ready", outdated: false, held: null });
    expect((await table.rows())?.[0]).toEqual({ street: 1, days: "1" });
    await sweepFiles(new Date(0), new Date(Date.now() + GRACE_MS + 1000));
    expect(await keysOf(table.id)).toHaveLength(2);

    const again = await api(publisher, "POST /tables/accept", { ids: [table.id] });
    expect([again.status, again.body.detail]).toEqual([409, "No version of that table is held."]);
    expect(await db.auditEvent.count({ where: { subjectId: table.id, action: "table.accept" } })).toBe(1);
  });

  test("a server whose files all go wrong at once sends one message", async () => {
    const urls = [host(GOOD), host(GOOD), host(GOOD)];
    const { repository, tables } = await publish(urls.map((downloadUrl) => ({ downloadUrl })));
    const publisher = await createCaller("publisher", repository.organisationId);
    await settleImports();
    await wait(1 - (Date.now() % 3_600_000) / 3_600_000);
    for (const url of urls) files.set(url, SORRY);
    await recheckTables(repository.id);
    await settleImports();
    expect((await tables()).filter(({ held }) => held)).toHaveLength(3);
    expect((await api(publisher, "GET /notifications")).body.total).toBe(1);
  });

  test("a check that is under way cannot undo it", async () => {
    const table = await imported(GOOD);
    await table.harvest(csv(1));
    await recheckTables(table.repository.id);
    const lease = (await claimTask(tableKey(table.id)))!;
    await acceptTables(ADMIN, { ids: [table.id] });
    files.set(table.url, csv(2));
    await runClaimed(lease);
    expect(await table.view()).toMatchObject({ held: null, current: { rows: 1 } });
  });

  test("a drop takes the held version with it", async () => {
    const table = await imported(GOOD);
    await table.harvest(csv(1));
    await dropTables(ADMIN, { ids: [table.id] });
    await wait(25);
    expect(await table.view()).toMatchObject({ state: "dropped", held: null, current: null });
    expect((await keysOf(table.id)).length > 0).toBe(false);
  });
});

describe("a day later, with no harvest", () => {
  test("one that has only shrunk is accepted, though its file answers 304", async () => {
    const table = await imported(GOOD);
    await table.harvest(csv(3));
    await wait(23);
    await table.harvest();
    expect(await table.rows()).toHaveLength(50);
    statuses.length = 0;
    await wait(1.1);
    expect(new Set(statuses)).toEqual(new Set([304]));
    expect(await table.view()).toMatchObject({ state: "ready", outdated: false, current: { rows: 3 } });
  });

  test("the day counts from when it first shrank, and the newest file is taken", async () => {
    const table = await imported(GOOD);
    await table.harvest(SORRY);
    await wait(20);
    await table.harvest(csv(3));
    await wait(20);
    await table.harvest(csv(4));
    expect(await table.rows()).toHaveLength(50);
    files.set(table.url, csv(5));
    await wait(5);
    expect(await table.rows()).toHaveLength(5);
  });

  test("one that lost its columns goes on waiting", async () => {
    const table = await imported(GOOD);
    await table.harvest(SORRY);
    await wait(49);
    await table.harvest();
    expect(await table.view()).toMatchObject({ state: "held", held: { acceptedAfter: null } });
  });

  test("one whose file is not seen again waits until it is", async () => {
    const table = await imported(GOOD);
    await table.harvest(csv(3));
    files.delete(table.url);
    await wait(25);
    await setDictionary(ADMIN, { id: table.id, dictionary: { fields: [{ name: "road", title: "Road" }] } });
    await settleImports();
    expect(await table.rows()).toHaveLength(50);
    files.set(table.url, csv(3));
    await wait(25);
    expect(await table.rows()).toHaveLength(3);
  });
});

test("every way to the rows says when they are out of date, and only then", async () => {
  const table = await imported(GOOD);
  const { id } = table;
  const request = (path = "") => new Request(`http://127.0.0.1/api/1/datastore${path}`);
  const dkan = (path: string) => dispatchDkan(request(path));
  async function marks() {
    const bodies = [
      ...["rows", "summary", "chart?by=road"].map(
        async (to) => (await api(null, `GET /tables/${id}/${to}`)).body,
      ),
      ...[`/query/${id}`, `/imports/${id}`].map(async (path) => (await dkan(path)).json()),
      datastoreActions.datastore_search({ id }, { client: "visitor" }),
      datastoreActions.datastore_info({ id }, { client: "visitor" }),
    ];
    const downloads = await Promise.all([
      dkan(`/query/${id}/download?format=csv`),
      dkan(`/sql?query=[SELECT * FROM ${id}];`),
      dkan(`/sql?query=[SELECT * FROM ${id}][LIMIT 1];`),
      dump(request(), { params: Promise.resolve({ id }) }),
    ]);
    await Promise.all(downloads.map((reply) => reply.text()));
    const replies = [...downloads, await api(null, `GET /tables/${id}/download`)];
    return new Set([
      ...(await Promise.all(bodies)).map(({ outdated }) => outdated === true),
      ...replies.map(({ headers }) => headers.get("table-outdated") === "true"),
    ]);
  }

  expect(await marks()).toEqual(new Set([false]));
  await table.harvest(SORRY);
  expect(await marks()).toEqual(new Set([true]));
  const { token } = await createCaller("publisher", table.repository.organisationId);
  const imports = await dispatchDkan(
    new Request(request("/imports"), { headers: { authorization: `Bearer ${token}` } }),
  );
  expect((await imports.json())[id]).toMatchObject({
    importerStatus: "error",
    importerError: expect.stringContaining("held"),
  });
});
