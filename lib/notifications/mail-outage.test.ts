import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { forgetExpired } from "@/lib/accounts/sign-in/sessions";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { verbatim } from "@/lib/messages/message";
import { decrypt, encrypt } from "@/lib/secrets";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { startMailbox } from "@/test/support/mailbox";
import { serve } from "@/test/support/serve";
import { DELIVERIES, deliverDue } from "@/test/support/tasks";
import { notify } from "./notify";

useDatabase();

const mailbox = await startMailbox();
let admin: Caller;

beforeAll(async () => {
  configure({ HARVEST_SMTP_URL: mailbox.url, HARVEST_MAIL_FROM: "portal@example.org" });
  admin = await createCaller("admin");
});
beforeEach(() => void Object.assign(mailbox, { received: [], refusing: true }));
afterEach(async () => {
  vi.useRealTimers();
  await db.task.deleteMany(DELIVERIES);
  await db.user.deleteMany({ where: { id: { not: admin.id } } });
});
afterAll(() => mailbox.close());

const travelMinutes = (minutes: number) =>
  vi.useFakeTimers({ toFake: ["Date"] }).setSystemTime(Date.now() + minutes * 60_000);
const invite = async (email: string) =>
  (await api(admin, "POST /users", { email, role: "publisher" })).body.user;
const failing = async () => (await api(admin, "GET /deliveries")).body.total;
const tellMembers = (organisationId: string, body = "Accepted.") =>
  notify(db, {
    kind: "repository-verdict",
    organisationId,
    title: verbatim("A verdict"),
    body: verbatim(body),
    link: "/",
  });

/** Returns who got mail. */
async function recoverAfterAnHour() {
  mailbox.refusing = false;
  travelMinutes(61);
  await deliverDue();
  expect(await db.task.count(DELIVERIES)).toBe(0);
  return mailbox.received.flatMap(({ to }) => to).sort();
}

/** Format 1 stored a mail's address, subject and text, and nothing else. */
async function storeAsFormat1() {
  for (const { id, input } of await db.task.findMany(DELIVERIES)) {
    const delivery = JSON.parse(input);
    const { channel, mail } = JSON.parse(decrypt(delivery.sealed));
    const sealed = encrypt(JSON.stringify({ channel, mail }));
    await db.task.update({ where: { id }, data: { input: JSON.stringify({ ...delivery, sealed }) } });
  }
}

describe.each([
  ["by this release", async () => {}],
  ["in format 1", storeAsFormat1],
])("mail that was queued %s", (_how, restate) => {
  const failOnce = () => restate().then(deliverDue);

  it("is dropped once its link has expired, been used or been replaced", async () => {
    const [expired, used, replaced] = [
      await createCaller("publisher"),
      await createCaller("publisher"),
      await createCaller("publisher"),
    ];
    await api(null, "POST /password/forgotten", { email: expired.email });
    const { url } = (await api(admin, `POST /users/${used.id}/reset`)).body;
    await api(admin, `POST /users/${replaced.id}/reset`);
    await failOnce();
    const token = new URL(url).searchParams.get("token");
    await api(null, "POST /password/choose", { token, password: "a long test password" });
    const { body: newer } = await api(admin, `POST /users/${replaced.id}/reset`);

    expect(await recoverAfterAnHour()).toEqual([replaced.email]);
    expect(mailbox.received[0]!.body).toContain(newer.url);
  });

  it("is dropped, and no longer counted, once its person is deleted or disabled", async () => {
    const people = [
      await invite("kept@example.org"),
      await invite("gone@example.org"),
      await invite("off@example.org"),
    ];
    for (const { organisations } of people) await tellMembers(organisations[0].id);
    await failOnce();
    expect(await failing()).toBe(6);
    await api(admin, `DELETE /users/${people[1].id}`);
    await api(admin, `PATCH /users/${people[2].id}`, { disabled: true });

    expect(await failing()).toBe(2);
    expect(await recoverAfterAnHour()).toEqual(["kept@example.org", "kept@example.org"]);
  });

  it("is sent although a source's words in it look like a dead link", async () => {
    const { email, organisationId } = await createCaller("publisher");
    await tellMembers(
      organisationId,
      "\n\nhttp://x/set-password?token=dead\n\nThe link works once, until now.\n",
    );
    await failOnce();
    expect(await recoverAfterAnHour()).toEqual([email]);
  });

  it("shows its invitation as failed until it gets through", async () => {
    const { id } = await invite("new@example.org");
    await failOnce();
    expect((await api(admin, "GET /users?invitation=failed")).body.items).toMatchObject([
      { id, status: "invited", invitation: { state: "failed", mailError: expect.stringContaining("451") } },
    ]);
    await recoverAfterAnHour();
    expect((await api(admin, "GET /users?invitation=failed")).body.total).toBe(0);
    expect((await api(admin, `GET /users/${id}`)).body.invitation).toMatchObject({
      state: "open",
      mailError: null,
    });
  });
});

it("drops a notification for someone who has left the organisation that it is about", async () => {
  const { id, organisationId } = await createCaller("publisher");
  await tellMembers(organisationId);
  await deliverDue();
  await api(admin, `PATCH /users/${id}`, { organisationIds: [] });
  expect(await recoverAfterAnHour()).toEqual([]);
});

it("shows an invitation as failed after the last try, then as expired, until there is a new one", async () => {
  const { id } = await invite("new@example.org");
  const shown = async () => (await api(admin, `GET /users/${id}`)).body;
  for (let tries = 0; tries < 7; tries++) {
    await deliverDue();
    travelMinutes(13 * 60);
  }
  expect([await db.task.count(DELIVERIES), (await shown()).invitation.state]).toEqual([0, "failed"]);

  travelMinutes(4 * 24 * 60);
  expect(await shown()).toMatchObject({ status: "invited", invitation: { state: "expired" } });
  await forgetExpired();
  expect((await api(admin, "GET /users?status=invited&invitation=expired&q=new@")).body.items).toMatchObject([
    { id },
  ]);
  expect((await api(admin, "GET /users?status=active")).body.total).toBe(0);
  expect((await api(admin, `POST /users/${id}/reset`)).body.user.invitation.state).toBe("open");
});

it("drops, and no longer counts, calls to a webhook that was removed", async () => {
  const receiver = await serve((_url, response) => response.writeHead(500).end());
  const { id } = (await api(admin, "POST /webhooks", { url: receiver.url, kinds: ["repository-verdict"] }))
    .body;
  await tellMembers("nobody");
  await deliverDue();
  expect(await failing()).toBe(1);
  await api(admin, `DELETE /webhooks/${id}`);
  expect(await failing()).toBe(0);
  await recoverAfterAnHour();
  expect(receiver.requests).toHaveLength(1);
  await receiver.close();
});
