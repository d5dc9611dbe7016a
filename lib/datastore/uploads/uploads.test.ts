import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db";
import { api, createCaller, type Caller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { servedRows, settleImports } from "@/test/support/tables";
import { uploadFile } from "../layout";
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
  expect(existsSync(uploadFile(second.id))).toBe(false);
});

test("nobody else's dataset can publish an upload, and no catalog can name a local file", async () => {
  const { id, url, files } = await upload("secret\n1\n");
  const stranger = await createCaller("publisher");
  expect((await api(stranger, "POST /datasets", { title: "Mine", files })).status).toBe(400);

  const links = [url.replace(/\/\/[^/]+/, "//portal.example.org"), `file://${uploadFile(id)}`];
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
  expect([unused, used].map(({ id }) => existsSync(uploadFile(id)))).toEqual([false, true]);
});
