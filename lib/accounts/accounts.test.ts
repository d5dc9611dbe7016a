import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { sessionCookie } from "@/test/support/session";
import { findOrCreateOrganisation } from "./organisations";
import { setupLinkIfNeeded } from "./setup-link";
import { forgetExpired } from "./sign-in/sessions";
import { checkPassword } from "./sign-in/sign-in";
import { createToken } from "./tokens";

useDatabase();
afterEach(() => vi.useRealTimers());

const password = "a long test password";
const tokenOf = (url?: string) => new URL(url!).searchParams.get("token");
const choose = (url: string) => api(null, "POST /password/choose", { token: tokenOf(url), password });
const statusAs = async (headers: Record<string, string>, line = "GET /account") =>
  (await api(null, line, undefined, headers)).status;
const travelDays = (days: number) =>
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * 86_400_000 });

describe("the first administrator", () => {
  it("is made by exactly one of the set-up links, however they race", async () => {
    const links = [await setupLinkIfNeeded(), await setupLinkIfNeeded()];
    const replies = await Promise.all(
      [...links, links[0]].map((link, n) =>
        api(null, "POST /setup", { token: tokenOf(link), email: `first${n}@example.org`, password }),
      ),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 410, 410]);
    expect(await setupLinkIfNeeded()).toBeUndefined();
  });

  it("cannot leave while the only other one has yet to accept an invitation", async () => {
    const { id } = await db.user.findFirstOrThrow();
    const first = await createToken(COMMAND_LINE, { userId: id, name: "Test" });
    await api(first, "POST /users", { email: "second@example.org", role: "admin" });
    for (const [method, body] of [
      ["PATCH", { role: "publisher" }],
      ["PATCH", { disabled: true }],
      ["DELETE"],
    ]) {
      expect((await api(first, `${method} /users/${id}`, body)).body.detail).toMatch(/last administrator/);
    }

    const second = await createCaller("admin");
    const replies = await Promise.all([
      api(first, `PATCH /users/${id}`, { disabled: true }),
      api(second, `PATCH /users/${second.id}`, { disabled: true }),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  });
});

describe("managing users", () => {
  let admin: Caller;
  beforeAll(async () => {
    admin = await createCaller("admin");
  });

  it("invites by a link that works once, whatever the address's letter case", async () => {
    const { body } = await api(admin, "POST /users", { email: " Ana@Example.org ", role: "publisher" });
    expect(body).toMatchObject({
      mailed: false,
      user: { status: "invited", organisations: [{ name: "ana" }] },
    });
    expect((await api(admin, "POST /users", { email: "ANA@example.org", role: "admin" })).status).toBe(409);
    expect(
      (await api(null, "POST /password/choose", { token: tokenOf(body.url), password: "short" })).status,
    ).toBe(400);
    expect((await choose(body.url)).body.status).toBe("active");
    expect((await choose(body.url)).status).toBe(410);
    expect(await checkPassword("ANA@example.org ", password, "test")).toBe(body.user.id);
  });

  it("never puts a publisher in a namesake's organisation", async () => {
    const invite = async (email: string) =>
      (await api(admin, "POST /users", { email, role: "publisher" })).body.user;
    expect([await invite("data@north.example"), await invite("data@south.example")]).toMatchObject([
      { organisations: [{ name: "data" }] },
      { organisations: [{ name: "data (2)" }] },
    ]);
  });

  it("lets a link die of age, of a newer link, or of a disabling", async () => {
    const { id } = await createCaller("publisher");
    const reset = async () => (await api(admin, `POST /users/${id}/reset`)).body.url;
    const [older, newer] = [await reset(), await reset()];
    expect((await choose(older)).status).toBe(410);
    travelDays(8);
    expect((await choose(newer)).status).toBe(410);

    const last = await reset();
    await api(admin, `PATCH /users/${id}`, { disabled: true });
    await api(admin, `PATCH /users/${id}`, { disabled: false });
    expect((await choose(last)).status).toBe(410);
  });

  it("applies a new role or a disabling on the very next request", async () => {
    const user = await createCaller("publisher");
    const ways = [await sessionCookie(user.id), { authorization: `Bearer ${user.token}` }];
    const after = async (changes: object) => {
      await api(admin, `PATCH /users/${user.id}`, changes);
      return Promise.all(ways.map((headers) => statusAs(headers, "GET /users")));
    };
    expect(await after({ role: "admin" })).toEqual([200, 200]);
    expect(await after({ role: "publisher" })).toEqual([403, 403]);
    expect(await after({ disabled: true })).toEqual([401, 401]);
    expect(await after({ disabled: false })).toEqual([401, 403]);
  });

  it("lets nobody raise their own role through their profile", async () => {
    const user = await createCaller("publisher");
    const { body } = await api(user, "PATCH /account", { name: "Bo", role: "admin", id: admin.id });
    expect(body).toMatchObject({ id: user.id, name: "Bo", role: "publisher" });
  });

  it("ends the other sessions when a password changes", async () => {
    const { id } = await createCaller("publisher");
    const beforeReset = await sessionCookie(id);
    await choose((await api(admin, `POST /users/${id}/reset`)).body.url);
    const [here, elsewhere] = [await sessionCookie(id), await sessionCookie(id)];
    expect(await statusAs(beforeReset)).toBe(401);

    const change = (currentPassword: string) =>
      api(null, "PUT /account/password", { currentPassword, password: "another password" }, here);
    expect((await change("guess")).body.errors).toMatchObject([{ field: "currentPassword" }]);
    expect((await change(password)).status).toBe(204);
    expect([await statusAs(here), await statusAs(elsewhere)]).toEqual([200, 401]);
  });

  it("stores no token as it is, and stops a revoked one", async () => {
    const { body: issued } = await api(admin, "POST /tokens", { name: "Nightly" });
    expect(JSON.stringify([await db.apiToken.findMany(), await db.auditEvent.findMany()])).not.toContain(
      issued.token.slice(3),
    );
    expect((await api(issued, `DELETE /tokens/${issued.id}`)).status).toBe(204);
    expect((await api(issued, "GET /account")).status).toBe(401);
  });

  it("keeps one organisation for each name, and deletes only an empty one", async () => {
    const [first, second] = await Promise.all([
      findOrCreateOrganisation("État"),
      findOrCreateOrganisation(" ÉTAT "),
    ]);
    expect(second.id).toBe(first.id);
    const member = await createCaller("publisher", first.id);
    expect((await api(admin, "GET /users?q=état")).body.items).toMatchObject([{ id: member.id }]);
    expect((await api(admin, `DELETE /organisations/${first.id}`)).status).toBe(409);
    await api(admin, `DELETE /users/${member.id}`);
    expect((await api(admin, `DELETE /organisations/${first.id}`)).status).toBe(204);
  });

  it("ends a session after a week, and then forgets it", async () => {
    const cookie = await sessionCookie(admin.id);
    await forgetExpired();
    expect(await statusAs(cookie)).toBe(200);
    travelDays(8);
    expect(await statusAs(cookie)).toBe(401);
    await forgetExpired();
    expect(await db.session.count()).toBe(0);
  });
});
