import { createRequire } from "node:module";
import { afterAll, beforeEach, expect, it, vi } from "vitest";
import { config, configure } from "@/lib/config";
import { startMailbox } from "@/test/support/mailbox";
import { sendMail } from "./mail";

const [plain, secure] = [await startMailbox(), await startMailbox({ offersTls: true })];
afterAll(() => Promise.all([plain.close(), secure.close()]));

beforeEach(() => {
  for (const mailbox of [plain, secure]) Object.assign(mailbox, { logins: [], received: [] });
  // Every name leads to loopback, and none is looked up.
  const resolve = (_options: unknown, done: (...reply: unknown[]) => void) =>
    done(null, { host: "127.0.0.1" });
  vi.spyOn(createRequire(import.meta.url)("nodemailer/lib/shared"), "resolveHostname").mockImplementation(
    resolve,
  );
});

function sendThrough({ url }: { url: string }, host: string, query = "") {
  configure({
    HARVEST_SMTP_URL: url.replace("127.0.0.1", host) + query,
    HARVEST_MAIL_FROM: "portal@example.org",
  });
  return sendMail({ to: "ana@example.org", subject: "Hello", text: "Hello" });
}

it.each([
  ["mail.test", ""],
  ["127.0.0.1.mail.test", ""],
  ["mail.test", "?requireTLS=false"],
  ["mail.test", "?ignoreTLS=true"],
  ["mail.test", "?opportunisticTLS=true"],
])("gives no password to %s%s when it offers no TLS", async (host, query) => {
  await expect(sendThrough(plain, host, query)).rejects.toThrow(
    /did not start TLS, so the login was not sent/,
  );
  expect([plain.logins, plain.received]).toEqual([[], []]);
});

it("logs in once TLS has started", async () => {
  await sendThrough(secure, "mail.test", "?tls.rejectUnauthorized=false&ignoreTLS=true");
  expect([secure.logins, secure.received.length]).toEqual([[{ encrypted: true }], 1]);
});

it.each(["127.0.0.1", "LocalHost", "[::1]"])("logs in to %s without TLS", async (host) => {
  await sendThrough(plain, host);
  expect([plain.logins, plain.received.length]).toEqual([[{ encrypted: false }], 1]);
});

it("needs no TLS where there is no login", async () => {
  const anonymous = { url: plain.url.replace(/\/\/.*@/, "//") };
  await expect(sendThrough(anonymous, "mail.test")).rejects.toThrow(/authentication required/i);
});

it.each(["smtp://portal:12#34@mail.test", "smtp://portal:12/34@mail.test", "smtp://portal:pa?ss@mail.test"])(
  "refuses %s, whose password would be taken for a port",
  (url) => {
    configure({ HARVEST_SMTP_URL: url });
    expect(config).toThrow("%23 %2F %3F");
  },
);
