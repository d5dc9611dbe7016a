import { beforeAll, expect, onTestFinished, test, describe } from "vitest";
import { republishAfterMove } from "@/lib/catalog/hand-made-entries";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { applyRetention } from "@/lib/history/apply-retention";
import { localPath } from "@/lib/storage/local-files";
import { api, createCaller, type Caller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { keysOf } from "@/test/support/installs";
import { servedRows, settleImports } from "@/test/support/tables";
import { uploadKey } from "../layout";
import { sweepFiles } from "../pipeline/sweep-files";

useDatabase();

let admin: Caller;
let publisher: Caller;
beforeAll(async () => {
  [admin, publisher] = [await createCaller("admin"), await createCaller("publisher")];
});

async function upload(content: string, fileName = "sièges.csv") {
  const { body } = await api(publisher, `POST /uploads?fileName=${fileName}`, content);
  const read = async () => (await api(null, `GET ${body.url.split("/api/v1")[1]}`)).status;
  return { ...body, visitorGets: read, files: [{ url: body.url }] };
}

const stillStored = (...uploads: { id: string }[]) =>
  Promise.all(uploads.map(async ({ id }) => (await keysOf(id)).length > 0));

async function approve(id: string) {
  await api(admin, "POST /datasets/approve", { ids: [id] });
  await settleImports();
  return (await api(publisher, `GET /tables?datasetId=${id}`)).body.items[0].id;
}

test("an upload is public, and a table, only while the published revision names it", async () => {
  const first = await upload("n\n1\n");
  const { body: dataset } = await api(publisher, "POST /datasets", { title: "Seats", files: first.files });
  expect([dataset.status, await first.visitorGets()]).toEqual(["pending", 404]);
  const tableId = await approve(dataset.id);
  expect([await servedRows(tableId), await first.visitorGets()]).toEqual([[{ n: 1 }], 200]);

  const second = await upload("n\n2\n", "corrected.csv");
  await api(publisher, `PUT /datasets/${dataset.id}`, { title: "Seats", files: second.files });
  await settleImports();
  expect([await servedRows(tableId), await second.visitorGets()]).toEqual([[{ n: 1 }], 404]);
  expect(await approve(dataset.id)).toBe(tableId);
  expect([await servedRows(tableId), await first.visitorGets()]).toEqual([[{ n: 2 }], 404]);

  await api(admin, `POST /datasets/${dataset.id}/takedown`, { reason: "Personal data", erase: true });
  expect([await servedRows(tableId), await second.visitorGets()]).toEqual([undefined, 404]);
  expect(await Promise.all([first.id, second.id, tableId].map(keysOf))).toEqual([[], [], []]);
});

test("nobody else's dataset can publish an upload, and no catalog can name a local file", async () => {
  const { id, url, files } = await upload("secret\n1\n");
  const stranger = await createCaller("publisher");
  expect((await api(stranger, "POST /datasets", { title: "Mine", files })).status).toBe(400);

  const links = [url.replace(/\/\/[^/]+/, "//portal.example.org"), `file://${localPath(uploadKey(id))}`];
  const distributions = links.map((downloadUrl) => ({ downloadUrl, format: "CSV" }));
  const [dataset] = await seedDatasets(await createRepository(), [{ title: "Harvested", distributions }]);
  await settleImports();
  const tables = await db.dataTable.findMany({ where: { datasetKey: dataset!.key } });
  expect(tables.length).toBeGreaterThan(0);
  expect(tables.filter((table) => table.downloadState !== "failed")).toEqual([]);
});

test("an upload that is no CSV file is refused by name", async () => {
  const { status, body } = await api(publisher, "POST /uploads?fileName=a.csv", "%PDF-1.7");
  expect([status, body.detail]).toEqual([400, "The file is a PDF document, not CSV."]);
});

test("an upload that no dataset names is deleted after a day", async () => {
  const [unused, used] = [await upload("n\n1\n"), await upload("n\n1\n")];
  await api(publisher, "POST /datasets", { title: "Waiting", files: used.files });
  await sweepFiles(new Date(0), new Date(Date.now() + 25 * 3_600_000));
  expect(await stillStored(unused, used)).toEqual([false, true]);
});

describe("an upload that its dataset has replaced", () => {
  async function submitted(content: string, id?: string) {
    const file = await upload(content);
    const request = id ? `PUT /datasets/${id}` : "POST /datasets";
    return {
      ...file,
      datasetId: (await api(publisher, request, { title: file.id, files: file.files })).body.id,
    };
  }
  const sweepTomorrow = () => sweepFiles(new Date(0), new Date(Date.now() + 25 * 3_600_000));

  test("goes a day later if it was never approved, but a waiting or rejected one stays", async () => {
    const first = await submitted("n\n1\n");
    const second = await submitted("n\n2\n", first.datasetId);
    await sweepFiles(new Date(0));
    expect(await stillStored(first, second)).toEqual([true, true]);

    await api(admin, "POST /datasets/reject", { ids: [first.datasetId], reason: "Not yet." });
    await sweepTomorrow();
    expect(await stillStored(first, second)).toEqual([false, true]);
    expect(await servedRows(await approve(first.datasetId))).toEqual([{ n: 2 }]);
  });

  test("stays for as long as the approval that replaced it can be undone", async () => {
    const first = await submitted("n\n1\n");
    const tableId = await approve(first.datasetId);
    const second = await submitted("n\n2\n", first.datasetId);
    await sweepTomorrow();
    await approve(first.datasetId);
    await sweepTomorrow();

    const decision = await db.decision.findFirstOrThrow({ orderBy: { createdAt: "desc" } });
    await api(admin, `POST /decisions/${decision.id}/undo`, {});
    await settleImports();
    await sweepTomorrow();
    expect([await servedRows(tableId), await first.visitorGets()]).toEqual([[{ n: 1 }], 200]);

    await approve(first.datasetId);
    await sweepTomorrow();
    expect(await stillStored(first, second)).toEqual([true, true]);
    await db.decision.updateMany({ data: { createdAt: new Date(0) } });
    await applyRetention(new AbortController().signal);
    await sweepTomorrow();
    expect(await stillStored(first, second)).toEqual([false, true]);
    expect([await servedRows(tableId), await db.upload.count({ where: { id: first.id } })]).toEqual([
      [{ n: 2 }],
      0,
    ]);
  });
});

test("an upload that cannot be read leaves the good table in place, marked out of date", async () => {
  const { files } = await upload("n\n1\n");
  const { body: dataset } = await api(publisher, "POST /datasets", { title: "Wards", files });
  const tableId = await approve(dataset.id);
  const cutShort = await upload('n\n"2', "wards-2.csv");
  await api(publisher, `PUT /datasets/${dataset.id}`, { title: "Wards", files: cutShort.files });
  expect(await approve(dataset.id)).toBe(tableId);

  const { body } = await api(publisher, `GET /tables/${tableId}`);
  expect(body).toMatchObject({ state: "failed", outdated: true, problem: { code: "quote" } });
  expect(await servedRows(tableId)).toEqual([{ n: 1 }]);
});

test("when the portal moves, an upload's table stays as it is and shows the new address", async () => {
  const { url, files } = await upload("n\n1\n");
  const { body: dataset } = await api(publisher, "POST /datasets", { title: "Moved", files });
  const tableId = await approve(dataset.id);
  const { body: before } = await api(publisher, `GET /tables/${tableId}`);

  configure({ HARVEST_PUBLIC_URL: "https://data.example.org" });
  onTestFinished(() => configure({ HARVEST_PUBLIC_URL: undefined }));
  const moved = `https://data.example.org${new URL(url).pathname}`;
  await api(publisher, `PUT /datasets/${dataset.id}`, { title: "Moved on", files: [{ url: moved }] });
  expect(await approve(dataset.id)).toBe(tableId);

  const shown = { url: moved, outdated: false, current: { ...before.current, url: moved } };
  expect((await api(publisher, `GET /tables/${tableId}`)).body).toMatchObject({ ...shown, log: before.log });
  expect((await api(null, `GET /datasets/${dataset.id}`)).body.tables).toMatchObject([shown]);
});

test("a submission that is sent again, at once or later, makes one dataset and one audit entry", async () => {
  const author = await createCaller("publisher");
  const { body: file } = await api(author, "POST /uploads?fileName=a.csv", "n\n1\n");
  const body = { title: "Twice", files: [{ url: file.url }] };
  const submit = () => api(author, "POST /datasets", body);
  const replies = [...(await Promise.all([submit(), submit()])), await submit()];
  const { id } = replies[0].body;
  expect(replies.map(({ status, body }) => [status, body.id])).toEqual(Array(3).fill([201, id]));
  expect((await api(author, "GET /submissions")).body.total).toBe(1);

  const revise = () => api(author, `PUT /datasets/${id}`, { ...body, title: "Twice over" });
  await Promise.all([revise(), revise()]);
  expect(await db.revision.count({ where: { dataset: { id } } })).toBe(2);
  const entries = await db.auditEvent.findMany({ where: { subjectId: id } });
  expect(entries).toHaveLength(2);
  expect(JSON.stringify(entries)).not.toContain("Twice");
});

test("two datasets that name one upload at once do not both get it", async () => {
  const { files } = await upload("n\n1\n");
  const replies = await Promise.all(
    ["First", "Second"].map((title) => api(publisher, "POST /datasets", { title, files })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 400]);
});

test("a hand-made dataset goes out under its organisation's new name", async () => {
  const { body: organisation } = await api(admin, "POST /organisations", { name: "Old Harbour Board" });
  const dataset = {
    title: "Moorings",
    organisationId: organisation.id,
    files: [{ url: "https://example.org/m.csv" }],
  };
  const { id } = (await api(admin, "POST /datasets", dataset)).body;
  await api(admin, "POST /datasets/approve", { ids: [id] });
  expect((await api(null, "GET /datasets?q=moorings")).text).toContain("Old Harbour Board");

  await api(admin, `PATCH /organisations/${organisation.id}`, { name: "Port Authority" });
  const replies = [await api(null, `GET /datasets/${id}`), await api(null, "GET /datasets?q=moorings")];
  for (const { text } of replies) {
    expect(text).toContain("Port Authority");
    expect(text).not.toMatch(/harbour/i);
  }
});

test("readers who ask only for changes are told once that an upload has moved", async () => {
  const { files } = await upload("n\n1\n");
  const { id } = (await api(publisher, "POST /datasets", { title: "Berths", files })).body;
  await approve(id);
  const version = async () =>
    (await db.catalogEntry.findFirstOrThrow({ where: { dataset: { id } } })).version;
  await republishAfterMove();
  const before = await version();

  configure({ HARVEST_PUBLIC_URL: "https://moved.example.org" });
  onTestFinished(() => configure({ HARVEST_PUBLIC_URL: undefined }));
  await republishAfterMove();
  const moved = await version();
  await republishAfterMove();
  expect([moved > before, await version()]).toEqual([true, moved]);
  expect((await api(null, `GET /datasets/${id}`)).text).toContain(
    "https://moved.example.org/api/v1/uploads/",
  );
});
