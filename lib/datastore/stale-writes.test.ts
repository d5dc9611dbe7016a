import { beforeAll, describe, expect, test } from "vitest";
import { dispatchDkan } from "@/lib/api/dkan/dispatch";
import { db } from "@/lib/db";
import { sayStored } from "@/lib/messages/stored";
import { api, createCaller, type Caller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { useHostedFiles } from "@/test/support/hosted-files";
import { settleImports } from "@/test/support/tables";

useDatabase();
const { host, publish, imported } = useHostedFiles();

let me: Caller;
let colleague: Caller;
beforeAll(async () => {
  [me, colleague] = [await createCaller("admin"), await createCaller("admin")];
});

const seen = async (path: string) => ({
  "if-match": (await api(me, `GET ${path}`)).headers.get("etag") ?? "",
});
const audited = async (where: object) =>
  (await db.auditEvent.findMany({ where, orderBy: { id: "asc" } })).map(({ summary, details }) => ({
    summary: sayStored(summary),
    details: JSON.parse(details ?? "null"),
  }));

describe("tables", () => {
  test.each(["reimport", "reading", "drop"])("%s is refused after a colleague's drop", async (action) => {
    const table = await imported("a\n1\n");
    const body = { ids: [table.id], choices: { separator: ";" } };
    const page = await seen(`/tables/${table.id}`);
    await api(colleague, "POST /tables/drop", body);

    const refusal = await api(me, `POST /tables/${action}`, body, page);
    expect(refusal.body).toMatchObject({ status: 412, changes: [{ label: "Dropped", value: true }] });
    expect(await table.view()).toMatchObject({ state: "dropped", choices: {} });
    const again = await api(me, `POST /tables/${action}`, body, { "if-match": refusal.headers.get("etag")! });
    expect(again.body.etag).toBe((await table.view()).etag);
  });

  test("the worker's routine checks and imports make no page stale", async () => {
    const table = await imported("a\n1\n");
    const page = await seen(`/tables/${table.id}`);
    await table.harvest("a\n2\n");
    expect((await api(me, "POST /tables/reimport", { ids: [table.id] }, page)).status).toBe(202);
  });

  test("only the held version that was shown is accepted", async () => {
    const table = await imported("a,b,c\n1,2,3\n");
    await table.harvest("a,x\n1,2\n");
    const page = await seen(`/tables/${table.id}`);
    await table.harvest("Access denied");
    const { body } = await api(me, "POST /tables/accept", { ids: [table.id] }, page);
    expect(body).toMatchObject({ status: 412, changes: [{ value: "0 rows under Access denied" }] });
    expect(await table.rows()).toEqual([{ a: 1, b: 2, c: 3 }]);
  });

  test("one changed table among many refuses them all", async () => {
    const { repository } = await publish([1, 2, 3].map(() => ({ downloadUrl: host("a\n1\n") })));
    await settleImports();
    const list = async () => (await api(me, `GET /tables?repositoryId=${repository.id}`)).body;
    const { items } = await list();
    const all = { repositoryId: repository.id, etags: items.map(({ etag }) => etag) };
    await api(colleague, "POST /tables/reading", { ids: [items[1].id], choices: { headerRow: 0 } });

    expect((await api(me, "POST /tables/drop", all)).status).toBe(412);
    expect((await list()).counts.dropped).toBe(0);
    const etags = (await list()).items.map(({ etag }) => etag);
    expect((await api(me, "POST /tables/drop", { ...all, etags })).body).toEqual({ changed: 3 });
  });

  test("of two choices made at once from one page, one is refused", async () => {
    const table = await imported("a\n1\n");
    const page = await seen(`/tables/${table.id}`);
    const choose = (caller: Caller, headerRow: number) =>
      api(caller, "POST /tables/reading", { ids: [table.id], choices: { headerRow } }, page);
    const replies = await Promise.all([choose(me, 0), choose(colleague, 2)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([202, 412]);
  });

  test.each([
    ["DELETE", "/imports/ID"],
    ["DELETE", "/imports"],
    ["POST", "/imports"],
  ])("DKAN's %s %s heeds If-Match", async (method, path) => {
    const table = await imported("a\n1\n");
    const request = new Request(`http://127.0.0.1/api/1/datastore${path.replace("ID", table.id)}`, {
      method,
      headers: { authorization: `Bearer ${me.token}`, "if-match": '"stale"' },
      body: JSON.stringify({ resource_ids: [table.id] }),
    });
    expect([(await dispatchDkan(request)).status, (await table.view()).state]).toEqual([412, "ready"]);
  });

  test("the audit log has what changed, and nothing of a write that changed nothing", async () => {
    const { id } = await imported("a\n1\n", { title: "Home addresses" });
    const body = { ids: [id], choices: { separator: ";" } };
    for (const action of ["reading", "drop"]) {
      const send = async () => (await api(me, `POST /tables/${action}`, body)).body.changed;
      expect([await send(), await send()]).toEqual([1, 0]);
    }
    expect(await audited({ subjectId: id })).toEqual([
      {
        summary: `Chose how to read table ${id}`,
        details: { ids: [id], separator: { from: null, to: ";" } },
      },
      { summary: `Dropped table ${id}`, details: { ids: [id] } },
    ]);
  });
});

describe.each(["table", "site"])("the %s's dictionary", (whose) => {
  test("is replaced or removed only as it was seen", async () => {
    const { id } = await imported("a\n1\n");
    const path = whose === "site" ? "/datastore/dictionary" : `/tables/${id}/dictionary`;
    const titled = (title: string) => ({ dictionary: { fields: [{ name: "a", title }] } });
    const page = await seen(path);
    const saved = await api(colleague, `PUT ${path}`, titled("Theirs"));
    expect({ "if-match": saved.headers.get("etag") }).toEqual(await seen(path));

    for (const method of ["PUT", "DELETE"]) {
      const { body } = await api(me, `${method} ${path}`, titled("Mine"), page);
      expect(body).toMatchObject({ status: 412, changes: [{ value: "a: Theirs" }] });
    }
    for (const method of ["PUT", "PUT", "DELETE", "DELETE"])
      expect((await api(me, `${method} ${path}`, titled("Mine"), await seen(path))).status).toBe(204);

    const field = (title: string) => ({ name: "a", title });
    expect((await audited({ action: `${whose}.dictionary` })).map(({ details }) => details)).toEqual([
      { "fields.a": { from: null, to: field("Theirs") } },
      { "fields.a": { from: field("Theirs"), to: field("Mine") } },
      { "fields.a": { from: field("Mine"), to: null } },
    ]);
  });
});
