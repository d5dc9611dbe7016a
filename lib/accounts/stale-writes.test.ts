import { beforeAll, describe, expect, it } from "vitest";
import { db } from "@/lib/db";
import { verbatim } from "@/lib/messages/message";
import { notify } from "@/lib/notifications/notify";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";

useDatabase();

let admin: Caller, colleague: Caller;
beforeAll(async () => {
  [admin, colleague] = [await createCaller("admin"), await createCaller("admin")];
});

const etagOf = async (path: string, caller = admin) =>
  (await api(caller, `GET ${path}`)).headers.get("etag")!;
const seeing = (etag: string) => ({ "if-match": etag });
const entriesAbout = async (id: string) => (await api(admin, `GET /audit?subjectId=${id}`)).body.items;

describe("a user", () => {
  it.each([
    ["PATCH", "", { name: "Ana", role: "admin" }],
    ["PATCH", "", { disabled: true }],
    ["POST", "/reset", {}],
    ["DELETE", "", {}],
  ])("refuses %s%s %j from someone who missed a change of role", async (method, tail, body) => {
    const path = `/users/${(await createCaller("admin")).id}`;
    const seen = await etagOf(path);
    const { body: demoted } = await api(colleague, `PATCH ${path}`, { role: "publisher" });

    const refused = await api(admin, `${method} ${path}${tail}`, body, seeing(seen));
    expect(refused.status).toBe(412);
    expect(refused.body.changes).toContainEqual({ field: "role", label: "Role", value: "Publisher" });
    expect((await api(admin, `GET ${path}`)).body).toEqual(demoted);
    expect((await api(admin, `${method} ${path}${tail}`, body, seeing(demoted.etag))).status).toBeLessThan(
      300,
    );
  });

  it("lets one of two simultaneous edits through", async () => {
    const path = `/users/${(await createCaller("publisher")).id}`;
    const seen = seeing(await etagOf(path));
    const replies = await Promise.all([
      api(admin, `PATCH ${path}`, { name: "Ana" }, seen),
      api(colleague, `PATCH ${path}`, { name: "Bo" }, seen),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 412]);
  });

  it("keeps its etag through a sign-in and the renaming of its organisation", async () => {
    const { id, email, organisationId } = await createCaller("publisher");
    const { etag } = (await api(admin, `GET /users?q=${email}`)).body.items[0];
    await db.user.update({ where: { id }, data: { lastSignInAt: new Date() } });
    await api(colleague, `PATCH /organisations/${organisationId}`, { name: "Harbour Board" });
    expect(await etagOf(`/users/${id}`)).toBe(etag);
  });

  it("refuses its owner's name over one that an administrator gave", async () => {
    const user = await createCaller("publisher");
    const seen = await etagOf("/account", user);
    await api(admin, `PATCH /users/${user.id}`, { name: "Ana" });
    expect((await api(user, "PATCH /account", { name: "Bo" }, seeing(seen))).body.changes).toEqual([
      { field: "name", label: "Name", value: "Ana" },
    ]);
  });

  it("is logged with old and new values, and only when something changed", async () => {
    const { id } = await createCaller("publisher");
    for (let times = 0; times < 2; times++)
      await api(admin, `PATCH /users/${id}`, { role: "admin", disabled: true });
    expect(await entriesAbout(id)).toMatchObject([
      { details: { role: { from: "publisher", to: "admin" }, status: { from: "invited", to: "disabled" } } },
      { action: "user.add" },
    ]);
  });
});

describe("an organisation", () => {
  const create = async (name: string) => (await api(admin, "POST /organisations", { name })).body;

  it.each(["PATCH", "DELETE"])("refuses %s from someone who missed its new name", async (method) => {
    const { id, etag } = await create(`Old ${method}`);
    await api(colleague, `PATCH /organisations/${id}`, { name: `New ${method}` });
    const refused = await api(admin, `${method} /organisations/${id}`, { name: "Mine" }, seeing(etag));
    expect(refused.body.changes).toMatchObject([{ value: `New ${method}` }]);
    expect((await api(admin, `GET /organisations/${id}`)).body.name).toBe(`New ${method}`);
  });

  it("is logged with both names, and not when the name stays", async () => {
    const { id } = await create("Roads");
    for (const name of ["Roads", "Highways"]) await api(admin, `PATCH /organisations/${id}`, { name });
    expect(await entriesAbout(id)).toMatchObject([
      { details: { name: { from: "Roads", to: "Highways" } } },
      { action: "organisation.create" },
    ]);
  });
});

it.each([
  ["PATCH /site/settings", { legalLinks: [] }],
  ["PUT /site/logo", "<svg></svg>"],
  ["DELETE /site/logo", {}],
])("%s is refused after a colleague added a legal link", async (line, body) => {
  const { etag } = (await api(admin, "PATCH /site/settings", { legalLinks: [] })).body;
  const legalLinks = [{ label: "Privacy", url: "https://example.org/privacy" }];
  const { body: theirs } = await api(colleague, "PATCH /site/settings", { legalLinks });
  expect((await api(admin, line, body, seeing(etag))).body.changes).toEqual([
    { field: "legalLinks", label: "Legal links", value: ["Privacy: https://example.org/privacy"] },
  ]);
  expect((await api(admin, "GET /site/settings")).body).toEqual(theirs);
});

it("refuses preferences that were changed in another window", async () => {
  const path = "/notifications/preferences";
  const seen = await etagOf(path);
  await api(admin, `PATCH ${path}`, { preferences: { digest: { portal: true, email: false } } });
  const stale = { preferences: { digest: { portal: false, email: true } } };
  expect((await api(admin, `PATCH ${path}`, stale, seeing(seen))).body.changes).toMatchObject([
    { field: "digest", value: ["In the portal"] },
  ]);
  expect((await api(admin, `GET ${path}`)).body.preferences.digest).toEqual({ portal: true, email: false });
});

it("does not mark as read a notification that came after the list was loaded", async () => {
  const seen = await etagOf("/notifications");
  await notify(db, { kind: "job-failed", title: verbatim("It failed"), body: verbatim(""), link: "/" });
  expect((await api(admin, "POST /notifications/read", {}, seeing(seen))).status).toBe(412);
  const { unread, etag } = (await api(admin, "GET /notifications")).body;
  expect([unread, (await api(admin, "POST /notifications/read", {}, seeing(etag))).status]).toEqual([1, 204]);
});

it.each([
  ["/tokens", { name: "Script" }],
  ["/webhooks", { url: "https://hooks.example.org", kinds: ["digest"] }],
])("one of %s is not removed under another's etag", async (path, body) => {
  const [first, second] = [await api(admin, `POST ${path}`, body), await api(admin, `POST ${path}`, body)];
  const own = `${path}/${first.body.id}`;
  expect((await api(admin, `DELETE ${own}`, {}, seeing(second.body.etag))).status).toBe(412);
  expect((await api(admin, `DELETE ${own}`, {}, seeing(await etagOf(own)))).status).toBe(204);
});
