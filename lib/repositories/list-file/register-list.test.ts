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
  expect(await db.notification.findMany({ where: { userId: admin.id } })).toMatchObject([
    { title: "2 repositories await review" },
  ]);
});

test("bytes that are not UTF-8 are refused until their encoding is named", async () => {
  const admin = await createCaller("admin");
  const file = Buffer.from("url,name,protocol\nz.example,Zürich,ckan", "latin1");
  expect((await send(admin, file)).body).toMatchObject({ status: 400, errors: [{ field: "encoding" }] });
  expect((await send(admin, file, "?encoding=windows-1252")).body.items).toMatchObject([{ name: "Zürich" }]);
});
