import { expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db";
import { startSource } from "@/test/sources/source";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";

useDatabase();

const send = (caller: Caller, file: string | Uint8Array, query = "") =>
  api(caller, `POST /repositories/import${query}`, file, { "content-type": "text/csv" });

test("good rows are registered once, and each bad one names its cause", async () => {
  const source = await startSource("ckan", { count: 1 });
  onTestFinished(() => source.close());
  const [admin, publisher] = [await createCaller("admin"), await createCaller("publisher")];
  const file = [
    "URL;Name;Protocol;Frequency;Organisation;Review",
    "https://a.example/?api_key=hush;A;CKAN;Once every week",
    `${source.url};Detected`,
    "https://b.example/?api_key=hush;B;gopher",
    "https://c.example;C;csw;;Another agency",
    "https://d.example;D;csw;;;none",
  ].join("\n");

  const first = await send(publisher, file);
  expect(first.body.items).toMatchObject([
    { line: 2, outcome: "registered", protocol: "ckan", url: "https://a.example/" },
    { line: 3, outcome: "registered", protocol: "ckan" },
    { line: 4, outcome: "failed", message: expect.stringContaining('"gopher" is not a protocol') },
    { line: 5, outcome: "failed", message: expect.stringContaining("not a member") },
    { line: 6, outcome: "failed", message: expect.stringContaining("Only an administrator") },
  ]);
  expect(first.text).not.toContain("hush");

  expect((await send(publisher, file)).body.items.slice(0, 2)).toMatchObject([
    { outcome: "exists" },
    { outcome: "exists" },
  ]);
  expect(await db.repository.findMany({ orderBy: { name: "asc" } })).toMatchObject([
    { frequency: "weekly", state: "pending" },
    { name: "Detected" },
  ]);
  expect((await api(admin, "GET /notifications")).body.items).toMatchObject([
    { title: "2 repositories await review" },
  ]);
});

test("bytes that are not UTF-8 are refused until their encoding is named", async () => {
  const admin = await createCaller("admin");
  const file = Buffer.from("url,name,protocol\nz.example,Zürich,ckan", "latin1");
  expect((await send(admin, file)).body).toMatchObject({ status: 400, errors: [{ field: "encoding" }] });
  expect((await send(admin, file, "?encoding=windows-1252")).body.items).toMatchObject([{ name: "Zürich" }]);
});

test("usual headings and names of protocols are understood, and ignored columns are named", async () => {
  const publisher = await createCaller("publisher");
  const file = [
    "Repository name,URL,Harvest frequency,Source type,Contact,",
    "City,city.example/data.json,Every week,data.json,Town hall,",
    "Maps,maps.example/wms,Monthly,WMS,,slow",
  ].join("\n");

  expect((await send(publisher, file)).body.ignoredColumns).toEqual(["Contact", "Column 6"]);
  expect((await api(publisher, "GET /repositories")).body.items).toMatchObject([
    { name: "City", frequency: "weekly", protocol: "dcat" },
    { name: "Maps", frequency: "monthly", protocol: "ows" },
  ]);
});

test("a note in place of a URL fails its row, and a failed row creates no organisation", async () => {
  const admin = await createCaller("admin");
  const notes = ["TBD", "n/a", "t.b.d.", "-", "?", "2024", "1.5", "ask@example.org", "to follow"];
  const file = [
    "url,protocol,organisation,options",
    ...notes.map((note) => `${note},ckan,Ghost`),
    'a.example,ckan,Ghost,"{""pageSize"":0}"',
    "http://127.0.0.1:1,,Ghost",
    `a.example,ckan,${"Ghost".repeat(100)}`,
  ].join("\n");

  expect((await send(admin, file)).body.items).toMatchObject([
    ...notes.map(() => ({ outcome: "failed", message: expect.stringContaining("web address") })),
    { outcome: "failed", message: expect.stringContaining("pageSize") },
    { outcome: "failed" },
    { outcome: "failed", message: expect.stringContaining("organisation") },
  ]);
  expect(await db.organisation.count({ where: { name: { contains: "Ghost" } } })).toBe(0);
});
