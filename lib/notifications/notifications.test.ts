import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { configure } from "@/lib/config";
import { db, transaction } from "@/lib/db";
import { verbatim } from "@/lib/messages/message";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { startMailbox } from "@/test/support/mailbox";
import { serve } from "@/test/support/serve";
import { DELIVERIES, deliverDue } from "@/test/support/tasks";
import { sendDigestIfDue } from "./digest";
import { type Notice, notify } from "./notify";

useDatabase();

const mailbox = await startMailbox();
let admin: Caller, owner: Caller, other: Caller;

beforeAll(async () => {
  configure({ HARVEST_SMTP_URL: mailbox.url, HARVEST_MAIL_FROM: "Portal <portal@example.org>" });
  [admin, owner, other] = [
    await createCaller("admin"),
    await createCaller("publisher"),
    await createCaller("publisher"),
  ];
});
afterEach(async () => {
  vi.useRealTimers();
  Object.assign(mailbox, { received: [], refusing: false });
  await db.notification.deleteMany();
  await db.task.deleteMany(DELIVERIES);
});
afterAll(() => mailbox.close());

const send = (kind: Notice["kind"], fields = {}) =>
  transaction((tx) =>
    notify(tx, {
      kind,
      organisationId: owner.organisationId,
      title: verbatim("It failed"),
      body: verbatim("Why."),
      link: "/jobs/1",
      ...fields,
    }),
  );
const unread = () =>
  Promise.all(
    [admin, owner, other].map(async (caller) => (await api(caller, "GET /notifications")).body.unread),
  );
const recipients = () => mailbox.received.flatMap(({ to }) => to).sort();
const travelMinutes = (minutes: number) =>
  vi.useFakeTimers({ toFake: ["Date"] }).setSystemTime(Date.now() + minutes * 60_000);

describe("in the portal", () => {
  it.each([
    ["job-failed", [1, 1, 0]],
    ["withdrawals-held", [1, 1, 0]],
    ["repository-submitted", [1, 0, 0]],
    ["repository-verdict", [0, 1, 0]],
    ["job-finished", [0, 0, 0]],
  ] as const)("%s reaches administrator, owner and other as %j", async (kind, counts) => {
    await send(kind);
    expect(await unread()).toEqual(counts);
  });

  it("lets people mark only their own as read", async () => {
    await send("job-failed");
    await api(owner, "POST /notifications/read", {
      ids: (await db.notification.findMany()).map(({ id }) => id),
    });
    expect(await unread()).toEqual([1, 0, 0]);
  });
});

describe("by mail", () => {
  it("goes once to each person, however many workers deliver, and a title cannot add a header", async () => {
    await send("job-failed", { title: "Bad\r\nBcc: spy@example.org" });
    await Promise.all([deliverDue(), deliverDue(), deliverDue()]);
    expect(recipients()).toEqual([admin.email, owner.email]);
    expect(mailbox.received[0]!.head).not.toMatch(/^Bcc/m);
    expect(mailbox.received[0]!.body).toContain("http://127.0.0.1:3000/jobs/1");
    expect(await db.task.count(DELIVERIES)).toBe(0);
  });

  it("follows each person's preferences", async () => {
    await api(owner, "PATCH /notifications/preferences", {
      preferences: { "job-finished": { portal: false, email: true } },
    });
    await send("job-finished");
    await deliverDue();
    expect([recipients(), await unread()]).toEqual([[owner.email], [0, 0, 0]]);
  });

  it("is tried again later, and shown to administrators meanwhile", async () => {
    mailbox.refusing = true;
    await send("repository-verdict");
    await deliverDue();
    mailbox.refusing = false;
    await deliverDue();
    expect((await api(admin, "GET /deliveries")).body.items).toMatchObject([
      { attempts: 1, lastError: expect.stringContaining("451") },
    ]);
    travelMinutes(2);
    await deliverDue();
    expect(recipients()).toEqual([owner.email]);
  });

  it("is given up after seven tries, with a line in the audit log", async () => {
    mailbox.refusing = true;
    await send("repository-verdict");
    for (let day = 0; day < 7; day++) {
      expect(await db.task.count(DELIVERIES)).toBe(1);
      await deliverDue();
      travelMinutes(24 * 60);
    }
    expect([
      await db.task.count(DELIVERIES),
      await db.auditEvent.count({ where: { action: "delivery.abandon" } }),
    ]).toEqual([0, 1]);
  });

  it("carries invitations, which the database cannot be read for", async () => {
    const { body } = await api(admin, "POST /users", { email: "new@example.org", role: "admin" });
    expect(
      JSON.stringify([await db.task.findMany(DELIVERIES), await db.accountLink.findMany()]),
    ).not.toContain(body.url.split("=")[1]);
    await deliverDue();
    expect(mailbox.received).toMatchObject([
      { to: ["new@example.org"], body: expect.stringContaining(body.url) },
    ]);
    await api(admin, `DELETE /users/${body.user.id}`);
  });

  it("carries a forgotten password's link, answers strangers alike, and is throttled", async () => {
    const viaProvider = await db.user.create({ data: { email: "sso@example.org", oidcSubject: "issuer 1" } });
    const ask = (email: string) => api(null, "POST /password/forgotten", { email });
    for (const email of [other.email, "nobody@example.org", viaProvider.email])
      expect((await ask(email)).status).toBe(204);
    await deliverDue();
    expect(recipients()).toEqual([other.email]);

    const token = /token=(\S+)/.exec(mailbox.received[0]!.body)![1];
    const chosen = { token, password: "a new password", revokeTokens: false };
    expect((await api(null, "POST /password/choose", chosen)).status).toBe(200);
    await Promise.all([ask(other.email), ask(other.email)]);
    const refused = await ask(other.email);
    expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
  });

  it("can be tested by an administrator", async () => {
    expect([(await api(admin, "POST /mail/test")).status, recipients()]).toEqual([204, [admin.email]]);
    mailbox.refusing = true;
    expect((await api(admin, "POST /mail/test")).body.detail).toContain("Try later");
  });
});

describe("by webhook", () => {
  it("is signed, retried under one id, and never shows its address again", async () => {
    const calls: { headers: Record<string, unknown>; body: string }[] = [];
    const receiver = await serve(async (_url, response, request) => {
      calls.push({ headers: request.headers, body: await text(request) });
      response.writeHead(calls.length === 1 ? 500 : 204).end();
    });
    const { body: webhook } = await api(admin, "POST /webhooks", {
      url: `${receiver.url}/hidden-path?token=hidden-key`,
      kinds: ["job-finished"],
    });
    await send("repository-submitted");
    await send("job-finished", { data: { jobId: "1" } });
    await deliverDue();
    const stored = [
      await db.setting.findMany(),
      await db.auditEvent.findMany(),
      await db.task.findMany(DELIVERIES),
    ];
    expect(JSON.stringify(stored) + (await api(admin, "GET /webhooks")).text).not.toMatch(/hidden-|whsec_/);
    travelMinutes(2);
    await deliverDue();
    await receiver.close();

    expect(receiver.requests.map(({ search }) => search)).toEqual(["?token=hidden-key", "?token=hidden-key"]);
    const { headers, body } = calls[1]!;
    const signature = createHmac("sha256", Buffer.from(webhook.secret.slice(6), "base64"))
      .update(`${calls[0]!.headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`)
      .digest("base64");
    expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
    expect(JSON.parse(body)).toMatchObject({ type: "job-finished", data: { jobId: "1" } });
  });

  it("takes neither a redirect nor a private address for a delivery", async () => {
    const receiver = await serve((url, response) =>
      url.pathname === "/old" ? response.writeHead(302, { location: "/new" }).end() : "Hello",
    );
    const { body: webhook } = await api(admin, "POST /webhooks", {
      url: `${receiver.url}/old`,
      kinds: ["job-finished"],
    });
    expect((await api(admin, `POST /webhooks/${webhook.id}/test`)).body.detail).toContain("redirect");

    receiver.requests.length = 0;
    configure({ HARVEST_ALLOW_HOSTS: undefined });
    expect([(await api(admin, `POST /webhooks/${webhook.id}/test`)).status, receiver.requests]).toEqual([
      422,
      [],
    ]);
    configure({ HARVEST_ALLOW_HOSTS: "127.0.0.1" });
    await receiver.close();
  });
});

it("sends one digest a day, and none when nothing waits", async () => {
  await sendDigestIfDue(new Date("2030-01-01T07:00Z"));
  await seedDatasets(await createRepository({ name: "Rivers", review: "all" }), [
    { title: "A" },
    { title: "B" },
  ]);
  await sendDigestIfDue(new Date("2030-01-02T05:59Z"));
  expect(await unread()).toEqual([0, 0, 0]);

  await Promise.all(
    ["06:00", "06:00", "23:00"].map((time) => sendDigestIfDue(new Date(`2030-01-02T${time}Z`))),
  );
  expect((await api(admin, "GET /notifications")).body.items).toMatchObject([
    { title: "2 datasets wait for approval", body: "Rivers: 2" },
  ]);
  expect(await unread()).toEqual([1, 0, 0]);
});
