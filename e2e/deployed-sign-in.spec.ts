import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { cliJson, freePort, startPortal } from "../test/support/cli";
import { startMailbox } from "../test/support/mailbox";
import { startHttpsProxy } from "./support/https-proxy";
import { CLIENT, startIdentityProvider } from "./support/identity-provider";
import { expectAccessible } from "./support/portal";

// A new portal as an agency would run it: behind HTTPS, with a mail server and an identity provider.
test.describe.configure({ mode: "serial" });
test.use({ ignoreHTTPSErrors: true });

const CHIEF = { email: "chief@example.org", password: "a long test password" };
const PEOPLE = {
  chief: { email: CHIEF.email, email_verified: true },
  impostor: { email: CHIEF.email, email_verified: false },
  stranger: { email: "stranger@example.org", email_verified: true, name: "New Colleague" },
};

async function deploy() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "harvest-e2e-")), await freePort()];
  const proxy = await startHttpsProxy(port, folder);
  const [mailbox, provider] = [await startMailbox(), await startIdentityProvider(proxy.url, PEOPLE)];
  const env = {
    PORT: String(port),
    DATABASE_URL: "",
    REDIS_URL: "",
    HARVEST_DATA_DIR: folder,
    HARVEST_PUBLIC_URL: proxy.url,
    HARVEST_TRUSTED_PROXIES: "1",
    HARVEST_SMTP_URL: mailbox.url,
    HARVEST_MAIL_FROM: "portal@example.org",
    HARVEST_OIDC_ISSUER: provider.url,
    HARVEST_OIDC_CLIENT_ID: CLIENT.id,
    HARVEST_OIDC_CLIENT_SECRET: CLIENT.secret,
    HARVEST_OIDC_NAME: "Agency ID",
  };
  const portal = await startPortal(env);

  async function stop() {
    await portal.stop();
    await Promise.all([proxy.close(), provider.close(), mailbox.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
  return { url: proxy.url, env, portal, mailbox, stop };
}

let site: Awaited<ReturnType<typeof deploy>>;
test.beforeAll(async () => void (site = await deploy()));
test.afterAll(() => site?.stop());

async function continueAs(page: Page, account: keyof typeof PEOPLE, start = `${site.url}/login`) {
  await page.goto(start);
  await page.getByRole("button", { name: "Continue with Agency ID" }).click();
  await page.getByLabel("Account", { exact: true }).fill(account);
  await page.getByRole("button", { name: "Continue", exact: true }).click();
}

test("the printed link creates the first administrator, once", async ({ page, context }) => {
  const printed = () => /https:\S+\/setup\?token=[\w-]+/.exec(site.portal.stdout)?.[0];
  await expect.poll(printed).toBeDefined();
  const response = await page.goto(printed()!);
  expect(response?.headers()["strict-transport-security"]).toContain("max-age");
  await expectAccessible(page);

  await page.getByLabel("Email").fill(CHIEF.email);
  await page.getByLabel("Password").fill(CHIEF.password);
  await page.getByRole("button", { name: "Create administrator" }).click();
  await expect(page).toHaveURL(`${site.url}/repositories`);
  expect(await context.cookies()).toContainEqual(
    expect.objectContaining({
      name: "__Host-harvest.session",
      secure: true,
      httpOnly: true,
      sameSite: "Lax",
    }),
  );

  await page.goto(printed()!);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});

test("a forgotten password is reset by mail", async ({ page }) => {
  await page.goto(`${site.url}/login`);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(page.getByRole("heading", { name: "Reset your password" })).toBeVisible();
  await page.getByLabel("Email").fill(CHIEF.email);
  await page.getByRole("button", { name: "Send me a link" }).click();
  await expect(page.getByText("Check your mail")).toBeVisible();

  await expect.poll(() => site.mailbox.received.length).toBe(1);
  await page.goto(/https:\S+/.exec(site.mailbox.received[0]!.body)![0]);
  await page.getByLabel("Password").fill("another long password");
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await expect(page).toHaveURL(`${site.url}/repositories`);
});

test("an unverified address gets nobody else's account", async ({ page }) => {
  await continueAs(page, "impostor");
  await expect(page.getByText("has not verified your email address")).toBeVisible();
  expect((await page.request.get(`${site.url}/api/v1/account`)).status()).toBe(401);
});

test("a verified address is linked, even from a page opened under another host name", async ({ page }) => {
  await continueAs(page, "chief", `http://localhost:${site.env.PORT}/account`);
  await expect(page).toHaveURL(`${site.url}/account`);
  await page.getByLabel("Name", { exact: true }).fill("The Chief");
  await page.getByRole("button", { name: "Save name" }).click();
  await expect(page.getByText("Your name is saved.")).toBeVisible();
});

test("a stranger has no role until an administrator grants one", async ({ page }) => {
  await continueAs(page, "stranger");
  await expect(page.getByRole("heading", { name: "Your account is waiting for a role" })).toBeVisible();
  expect((await page.request.get(`${site.url}/api/v1/repositories`)).status()).toBe(403);

  await cliJson(["user", "edit", PEOPLE.stranger.email, "--role", "publisher"], site.env);
  await page.goto(`${site.url}/account`);
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("New Colleague");
});

test("guessing is throttled, whatever address the client claims", async ({ page }) => {
  await page.goto(`${site.url}/login`);
  await page.getByLabel("Email").fill(CHIEF.email);
  await page.getByLabel("Password").fill("a guess");
  for (let guess = 0; guess <= 10; guess++) {
    await page.setExtraHTTPHeaders({ "x-forwarded-for": `192.0.2.${guess}` });
    const answered = page.waitForResponse(/callback\/credentials/);
    await page.getByRole("button", { name: "Sign in", exact: true }).click();
    await answered;
    await expect(page.getByText(guess < 10 ? "do not match" : "Too many failed attempts")).toBeVisible();
  }
});
