import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { pathAfterSignIn } from "@/lib/model/account/sign-in-problems";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { sessionCookie } from "@/test/support/session";
import { addUser } from "../add-user";
import { hashPassword, verifyPassword } from "./passwords";
import { Claims, signInFromProvider } from "./provider-sign-in";
import { enforceRateLimit } from "./rate-limit";
import { checkPassword } from "./sign-in";

useDatabase();
afterEach(() => vi.useRealTimers());

describe("passwords", () => {
  it("match however an accent was typed", async () => {
    const hash = await hashPassword("caf\u00E9 au lait");
    expect([
      await verifyPassword("cafe\u0301 au lait", hash),
      await verifyPassword("cafe au lait", hash),
    ]).toEqual([true, false]);
  });

  it("get ten guesses from one address, even in parallel, without locking the owner out", async () => {
    const [email, password] = ["ana@example.org", "a long test password"];
    const { id } = await addUser(COMMAND_LINE, { email, password, role: "publisher", organisationIds: [] });
    const attempt = (typed: string, address: string) =>
      checkPassword(email, typed, address).catch(({ kind }) => kind);

    expect(await attempt(password, "guesser")).toBe(id);
    const outcomes = await Promise.all(Array.from({ length: 120 }, () => attempt("guess", "guesser")));
    expect(outcomes.filter((kind) => kind === "unauthenticated")).toHaveLength(10);
    expect([await attempt(password, "guesser"), await attempt(password, "home")]).toEqual([
      "rate_limited",
      id,
    ]);
  });
});

it("opens a rate limit again when its window ends", async () => {
  const attempt = () => enforceRateLimit("window", { limit: 1, seconds: 600 });
  vi.useFakeTimers({ toFake: ["Date"] });
  for (let window = 0; window < 2; window++) {
    await attempt();
    await expect(attempt()).rejects.toMatchObject({
      retryAfterSeconds: 600,
      message: expect.stringContaining("10 minutes"),
    });
    vi.advanceTimersByTime(600_000);
  }
});

describe("the identity provider", () => {
  const signIn = (claims: object) =>
    signInFromProvider(Claims.parse({ iss: "https://login.example.org", ...claims }));

  it("gives a stranger no role, and tells the administrators", async () => {
    const admin = await createCaller("admin");
    const { userId } = await signIn({ sub: "1", email: "New@example.org" });
    expect((await api(null, "GET /account", undefined, await sessionCookie(userId))).status).toBe(403);
    expect((await api(admin, "GET /notifications")).body.items).toMatchObject([
      { kind: "account-waiting", body: expect.stringContaining("did not confirm") },
    ]);
    expect(await signIn({ sub: "1", email: "renamed@example.org" })).toEqual({ userId });
  });

  it("links an account only by a verified address, and only once", async () => {
    const { id, email } = await createCaller("admin");
    for (const email_verified of [undefined, false, "false", "maybe"]) {
      expect(await signIn({ sub: "2", email, email_verified })).toEqual({ problem: "unverified" });
    }
    expect(await signIn({ sub: "2", email, email_verified: "true" })).toEqual({ userId: id });
    expect(await signIn({ sub: "3", email, email_verified: true })).toEqual({ problem: "linked-elsewhere" });

    await db.user.update({ where: { id }, data: { disabledAt: new Date() } });
    expect(await signIn({ sub: "2", email, email_verified: true })).toEqual({ problem: "disabled" });
    expect(await signIn({ sub: "4" })).toEqual({ problem: "no-email" });
  });
});

it("never leads off the portal after signing in", () => {
  expect(pathAfterSignIn("/history?outcome=failed")).toBe("/history?outcome=failed");
  const pieces = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "\t",
    "@",
    "elsewhere.example",
    "https:",
    "javascript:",
    "%2f",
    "?",
  );
  fc.assert(
    fc.property(
      fc.string({ unit: pieces }),
      (asked) => new URL(pathAfterSignIn(asked), "https://portal.example").host === "portal.example",
    ),
    { seed: 1, numRuns: 3000 },
  );
});
