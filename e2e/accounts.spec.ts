import { randomUUID } from "node:crypto";
import { expect, test } from "@playwright/test";
import { serve } from "../test/support/serve";
import { button } from "./support/locators";
import { ADMIN, api, expectAccessible, signIn, unique } from "./support/portal";

const { password } = ADMIN;
const newEmail = () => `person-${randomUUID().slice(0, 8)}@example.org`;

async function newPublisher() {
  const { user, url } = await api("POST /users", { email: newEmail(), role: "publisher" });
  await api("POST /password/choose", { token: new URL(url).searchParams.get("token"), password });
  return { ...user, password };
}

test("signing in as localhost returns to the page asked for, and signing out ends the session", async ({
  page,
  context,
  baseURL,
}) => {
  const portal = baseURL!.replace("127.0.0.1", "localhost");
  await page.goto(`${portal}/admin/audit?q=added`);
  await page.getByLabel("Email").fill(ADMIN.email.toUpperCase());
  await page.getByLabel("Password").fill("not the password");
  await button(page, "Sign in").click();
  await expect(page.getByText("do not match")).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
  await expect(page).toHaveURL(`${portal}/admin/audit?q=added`);
  await expect(page.getByRole("table", { name: "Audit log" })).toBeVisible();
  await expectAccessible(page);

  const copied = await context.cookies();
  await button(page, "Account menu").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(`${portal}/`);
  await context.addCookies(copied);
  await page.goto(`${portal}/account`);
  await expect(page).toHaveURL(/\/login\?/);
});

test("an administrator invites a publisher, then disables them", async ({ page, browser }) => {
  const [email, organisation] = [newEmail(), unique("Water Board")];
  await signIn(page);
  await page.goto(`/admin/users?q=${email}`);
  await expect(page.getByText("Nobody matches")).toBeVisible();
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Or a new organisation").fill(organisation);
  await expectAccessible(page);
  await button(page, "Create invitation").click();
  const link = new URL(await page.getByRole("dialog").locator("pre").innerText());
  await button(page, "Done").click();
  await expect(page.getByRole("row", { name: email })).toContainText("Invited");
  await expectAccessible(page);

  const theirs = await browser.newContext().then((context) => context.newPage());
  await theirs.goto(link.pathname + link.search);
  await expectAccessible(theirs);
  await theirs.getByLabel("Password").fill(password);
  await button(theirs, "Save and sign in").click();
  await expect(theirs).toHaveURL("/repositories");
  await theirs.goto("/admin/users");
  await expect(theirs.getByRole("heading", { name: "That page is for administrators" })).toBeVisible();

  await button(page, `More actions for ${email}`).click();
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await button(page, "Disable").click();
  // The page still showed them as invited.
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("changed since you opened it");
  await button(page, "Disable").click();
  await expect(page.getByRole("row", { name: email })).toContainText("Disabled");
  await theirs.goto("/account");
  await expect(theirs).toHaveURL(/\/login\?/);
  await theirs.context().close();

  await page.goto(`/admin/organisations?q=${organisation}`);
  await expect(page.getByRole("row", { name: organisation })).toContainText("1 member");
  await expectAccessible(page);
});

test("a publisher changes their password, and makes and revokes a token", async ({ page, request }) => {
  await signIn(page, await newPublisher());
  await page.goto("/account");
  await page.getByLabel("Current password").fill("a guess");
  await page.getByLabel("New password").fill("another long password");
  await button(page, "Change password").click();
  await expect(page.getByText("That is not your current password.")).toBeVisible();
  await page.getByLabel("Current password").fill(password);
  await button(page, "Change password").click();
  await expect(page.getByText("Your password is changed")).toBeVisible();

  await button(page, "New token").click();
  await page.getByLabel("What is it for?").fill("Nightly");
  await button(page, "Create token").click();
  const headers = { authorization: `Bearer ${await page.getByRole("dialog").locator("pre").innerText()}` };
  await button(page, "Done").click();
  await expectAccessible(page);
  expect((await request.get("/api/v1/account", { headers })).status()).toBe(200);
  await button(page, "Revoke Nightly").click();
  await expect(page.getByText("No tokens")).toBeVisible();
  expect((await request.get("/api/v1/account", { headers })).status()).toBe(401);
});

test("a publisher hears of a verdict", async ({ page }) => {
  const publisher = await newPublisher();
  const source = {
    url: `https://${randomUUID()}.example.org`,
    protocol: "ckan",
    name: unique("Catalog"),
    frequency: "once",
  };
  await signIn(page, publisher);
  const { id } = await (await page.request.post("/api/v1/repositories", { data: source })).json();
  await api(`POST /repositories/${id}/reject`, { reason: "<b>Not</b> open data" });

  await page.reload();
  await page.getByRole("link", { name: "Notifications, 1 unread" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: source.name })).toContainText(
    "<b>Not</b> open data",
  );
  await expectAccessible(page);
  await button(page, "Mark all as read").click();
  await expect(page.getByRole("link", { name: "Notifications", exact: true })).toBeVisible();
});

test("site settings show in the footer and the audit log, and a webhook can be tested", async ({ page }) => {
  const [label, before, receiver] = [
    unique("Privacy"),
    await api("GET /site/settings"),
    await serve(() => "Thanks"),
  ];
  await signIn(page);
  await page.goto("/admin/settings");
  await expect(button(page, "Save site")).toBeEnabled();
  await button(page, "Add a link").click();
  await page.getByLabel("Text of link").last().fill(label);
  await page.getByLabel("Address of link").last().fill("example.org/privacy");
  await button(page, "Save site").click();
  await expect(page.getByText("Enter an address that starts with")).toBeVisible();
  await page.getByLabel("Address of link").last().fill("https://example.org/privacy");
  await button(page, "Save site").click();
  await expect(page.getByRole("contentinfo").getByRole("link", { name: label })).toBeVisible();

  await button(page, "Add a webhook").click();
  await page.getByLabel("Address", { exact: true }).fill(receiver.url);
  await button(page, "Add webhook").click();
  await button(page, "Done").click();
  const webhook = page.getByRole("listitem").filter({ hasText: receiver.url });
  await webhook.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByText("The test was accepted.")).toBeVisible();
  await expectAccessible(page);
  await webhook.getByRole("button", { name: "Remove" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(webhook).toBeHidden();
  await receiver.close();

  await page.goto("/admin/audit?subjectType=settings");
  await page.getByText("Details").first().click();
  await expect(page.getByRole("table").getByText(label).first()).toBeVisible();
  await api("PATCH /site/settings", { legalLinks: before.legalLinks });
});

test("a page on another origin cannot write with the session", async ({ page, baseURL }) => {
  const name = unique("Planted");
  const other = await serve((_url, response) => {
    response.setHeader("content-type", "text/html");
    return `<form method="post" action="${baseURL}/api/v1/organisations?name=${name}"><button>Go</button></form>`;
  });
  await signIn(page);
  await page.goto(other.url);
  const answered = page.waitForResponse(/organisations/);
  await button(page, "Go").click();
  expect((await answered).status()).toBe(403);
  expect((await api(`GET /organisations?q=${encodeURIComponent(name)}`)).total).toBe(0);
  await other.close();
});

test("the policy stops markup from running a script", async ({ page }) => {
  await page.goto("/login");
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML("beforeend", `<img src="data:," onerror="document.title = 'ran'">`);
      }),
  );
  expect(blocked).toBe("script-src-attr");
  await expect(page).toHaveTitle(/Sign in/);
});

test("the API reference describes a route's fields", async ({ page }) => {
  await page.goto("/api/docs");
  await page.getByRole("link", { name: "Users", exact: true }).click();
  const operation = page.locator("#postUsers");
  await operation.getByText("Invite a user").click();
  await expect(operation.getByText("A publisher with none gets one of their own")).toBeVisible();
  await expectAccessible(page);
});
