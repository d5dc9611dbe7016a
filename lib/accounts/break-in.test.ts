import { describe, expect, it } from "vitest";
import { db } from "@/lib/db";
import { sayStored } from "@/lib/messages/stored";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { sessionCookie } from "@/test/support/session";
import { issueLink, type LinkPurpose } from "./links";
import { hashPassword } from "./sign-in/passwords";

useDatabase();

const [currentPassword, password] = ["the stolen password", "a long new password"];
const passwordHash = await hashPassword(currentPassword);

async function victim() {
  const user = await createCaller("publisher");
  await db.user.update({ where: { id: user.id }, data: { passwordHash } });
  return user;
}

const throughLink = (purpose: LinkPurpose) => async (user: Caller, choice: object) => {
  const token = new URL((await issueLink(db, purpose, user.id)).url).searchParams.get("token");
  return api(null, "POST /password/choose", { token, password, ...choice });
};
const onAccountPage = async (user: Caller, choice: object) =>
  api(null, "PUT /account/password", { currentPassword, password, ...choice }, await sessionCookie(user.id));
const works = async (user: Caller) => (await api(user, "GET /account")).status === 200;

describe.each([
  ["an administrator's link", throughLink("reset")],
  ["a forgotten password's link", throughLink("forgotten")],
  ["the account page", onAccountPage],
])("a new password from %s", (_way, setPassword) => {
  it("revokes that person's tokens, and logs each", async () => {
    const [user, bystander] = [await victim(), await victim()];
    expect((await setPassword(user, {})).status).toBeLessThan(300);
    expect([await works(user), await works(bystander)]).toEqual([false, true]);
    const logged = await db.auditEvent.findMany({ where: { actorId: user.id, action: "token.revoke" } });
    expect(logged.map(({ summary }) => sayStored(summary))).toEqual([
      `Revoked the API token “Test” of ${user.email}`,
    ]);
  });

  it("keeps them when asked to", async () => {
    const user = await victim();
    expect((await setPassword(user, { revokeTokens: false })).status).toBeLessThan(300);
    expect(await works(user)).toBe(true);
  });
});

it("revokes nothing when the password is refused", async () => {
  const user = await victim();
  expect((await onAccountPage(user, { currentPassword: "a guess" })).status).toBe(400);
  expect(await works(user)).toBe(true);
});

it("lets the old password make only one of two simultaneous changes", async () => {
  const user = await victim();
  const change = (password: string) =>
    api(user, "PUT /account/password", { currentPassword, password, revokeTokens: false });
  const replies = await Promise.all([change("the owner's choice"), change("the intruder's choice")]);
  expect(replies.map(({ status }) => status).sort()).toEqual([204, 400]);
});
