import { randomUUID } from "node:crypto";
import { expect, type Page, test } from "@playwright/test";
import { cliJson, runCli } from "../test/support/cli";
import { button } from "./support/locators";
import { ADMIN, api, createOrganisation, expectAccessible, signIn, unique } from "./support/portal";

const { password } = ADMIN;
const DOMAIN = `${randomUUID().slice(0, 8)}.example.org`;
const newEmail = () => `person-${randomUUID().slice(0, 8)}@example.org`;
const findUser = async (email: string) => (await api(`GET /users?q=${email}`)).items[0];
const conflict = (page: Page) =>
  page.getByRole("alert").filter({ hasText: "has changed since you opened it" });
const inDialog = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true });

async function newUser(role = "publisher") {
  const { user, url } = await api("POST /users", { email: newEmail(), role });
  await api("POST /password/choose", { token: new URL(url).searchParams.get("token"), password });
  return { ...user, password };
}

async function choose(page: Page, email: string, action: string) {
  await button(page, `More actions for ${email}`).click();
  await page.getByRole("menuitem", { name: action }).click();
}

/** Returns a check of whether the token works. */
async function newToken(page: Page, name: string) {
  const { token } = await (await page.request.post("/api/v1/tokens", { data: { name } })).json();
  const headers = { authorization: `Bearer ${token}` };
  return async () => (await fetch(`${process.env.E2E_URL}/api/v1/account`, { headers })).ok;
}

test("an old Edit user form brings back no role, and keeps both people's organisations", async ({ page }) => {
  const { id, email } = await newUser("admin");
  const [mine, theirs] = [
    await api("POST /organisations", { name: unique("Mine") }),
    await createOrganisation(),
  ];
  await signIn(page);
  await page.goto(`/admin/users?q=${email}`);
  await button(page, "Edit").click();
  await page.getByLabel("Name", { exact: true }).fill("Ana");
  await page.getByLabel(mine.name).check();
  await api(`PATCH /users/${id}`, { role: "publisher", organisationIds: [theirs] });

  await button(page, "Save").click();
  await expect(conflict(page)).toContainText("RolePublisher");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Ana");
  await expectAccessible(page);
  expect(await findUser(email)).toMatchObject({ name: null, role: "publisher" });
  await button(page, "Save").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await findUser(email)).toMatchObject({
    name: "Ana",
    role: "publisher",
    organisations: [{ id: mine.id }, { id: theirs }],
  });
});

test("resetting, disabling, enabling and deleting each stop at a change that was not seen", async ({
  page,
}) => {
  const { id, email } = await newUser();
  await signIn(page);
  await page.goto(`/admin/users?q=${email}`);
  for (const [action, confirm] of [["Reset password", "Make link"], ["Disable"], ["Enable"], ["Delete"]]) {
    await choose(page, email, action!);
    const changed = await api(`PATCH /users/${id}`, { name: unique("Renamed") });
    await inDialog(page, confirm ?? action!).click();
    await expect(conflict(page)).toContainText(changed.name);
    expect(await findUser(email)).toEqual(changed);
    await inDialog(page, confirm ?? action!).click();
    if (confirm) await button(page, "Done").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await page.reload();
  }
  expect(await findUser(email)).toBeUndefined();
});

test("an organisation's new name is not overwritten or deleted unseen", async ({ page }) => {
  const { id, name } = await api("POST /organisations", { name: unique("Roads") });
  await signIn(page);
  await page.goto(`/admin/organisations?q=${name}`);
  for (const action of ["Rename", "Delete"]) {
    await button(page, action).click();
    await api(`PATCH /organisations/${id}`, { name: `${name} before ${action}` });
    await inDialog(page, action).click();
    await expect(conflict(page)).toContainText(`${name} before ${action}`);
    await inDialog(page, action).click();
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await expect(page.getByText("No organisation matches")).toBeVisible();
});

test("site settings keep a colleague's legal link, and one's own saves do not conflict", async ({ page }) => {
  const before = await api("GET /site/settings");
  const [mine, theirs] = ["Terms", "Privacy"].map((label) => ({
    label: unique(label),
    url: "https://example.org/",
  }));
  const logo = { name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from("<svg></svg>") };
  await signIn(page);
  await page.goto("/admin/settings");
  await expect(button(page, "Save site")).toBeEnabled();
  await button(page, "Add a link").click();
  await page.getByLabel("Text of link").last().fill(mine!.label);
  await page.getByLabel("Address of link").last().fill(mine!.url);
  await page.getByLabel("Contact email").fill("Desk@Example.org");
  await api("PATCH /site/settings", {
    legalLinks: [...before.legalLinks, theirs],
    publisherName: "Their agency",
  });

  await button(page, "Save site").click();
  await expect(conflict(page)).toContainText(theirs!.label);
  await expect(page.getByLabel("Text of link").last()).toHaveValue(theirs!.label);
  await button(page, "Save site").click();
  await page.locator("input[type=file]").setInputFiles(logo);
  await button(page, "Save catalog").click();
  await expect(page.getByLabel("Contact email")).toHaveValue("desk@example.org");
  await expect(conflict(page)).toBeHidden();
  expect(await api("GET /site/settings")).toMatchObject({
    legalLinks: [...before.legalLinks, mine, theirs],
    logoUrl: expect.any(String),
    publisherName: "Their agency",
    contactEmail: "desk@example.org",
  });

  await api("PUT /site/logo", "<svg >another</svg>");
  await button(page, "Remove").first().click();
  await expect(conflict(page)).toContainText("A new image");
  await button(page, "Remove").first().click();
  await expect(button(page, "Upload a logo")).toBeVisible();
  await api("PATCH /site/settings", before);
});

test("the account page does not undo what was changed in another window", async ({ page }) => {
  const user = await newUser();
  const path = "/api/v1/notifications/preferences";
  const box = (event: string) => page.getByLabel(`${event}: in the portal`);
  await signIn(page, user);
  await page.goto("/account");
  await expect(button(page, "Save name")).toBeEnabled();
  await api(`PATCH /users/${user.id}`, { name: "Ana" });
  await page.getByLabel("Name", { exact: true }).fill("Bo");
  await button(page, "Save name").click();
  await expect(conflict(page)).toContainText("Ana");
  await button(page, "Save name").click();
  await expect(page.getByText("Your name is saved.")).toBeVisible();

  await page.request.patch(path, {
    data: { preferences: { "job-finished": { portal: false, email: true } } },
  });
  await box("Every finished harvest").click();
  await expect(page.getByText("has changed since you loaded it (Every finished harvest)")).toBeVisible();
  await expect(box("Every finished harvest")).not.toBeChecked();
  await box("Every finished harvest").click();
  await box("A harvest fails").click();
  await expect
    .poll(async () => (await (await page.request.get(path)).json()).preferences)
    .toMatchObject({ "job-finished": { portal: true, email: true }, "job-failed": { portal: false } });

  await page.context().setOffline(true);
  await box("A harvest fails").click();
  await expect(page.getByText("cannot be reached")).toBeVisible();
  await expect(box("A harvest fails")).not.toBeChecked();
});

test("offline, signing in and deleting fail at once, and are not sent later", async ({ page, context }) => {
  const { email } = await newUser();
  await page.goto("/login");
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(password);
  await expect(button(page, "Sign in")).toBeEnabled();
  await context.setOffline(true);
  await button(page, "Sign in").click();
  await expect(page.getByText("The portal cannot be reached")).toBeVisible();
  await context.setOffline(false);
  await button(page, "Sign in").click();
  await expect(page).toHaveURL("/repositories");

  await page.goto(`/admin/users?q=${email}`);
  await choose(page, email, "Delete");
  await context.setOffline(true);
  await inDialog(page, "Delete").click();
  await expect(page.getByRole("dialog")).toContainText("The portal cannot be reached");
  await button(page, "Cancel").click();
  const reloaded = page.waitForResponse(/\/api\/v1\/users\?/);
  await context.setOffline(false);
  await reloaded;
  expect(await findUser(email)).toBeDefined();
});

test("a double click makes or revokes one thing, and Enter in a filter sends nothing", async ({ page }) => {
  const admin = await newUser("admin");
  const writes: string[] = [];
  await signIn(page, admin);
  for (const name of ["First", "Second"]) await newToken(page, name);
  for (let count = 0; count < 9; count++) await createOrganisation();
  page.on("request", (request) => {
    if (request.method() !== "GET") writes.push(`${request.method()} ${request.url().split("/")[5]}`);
  });

  await page.goto("/account");
  // By the second click, the next row's button has moved under the pointer.
  await button(page, "Revoke Second").hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(button(page, "Revoke Second")).toBeHidden();
  await expect(button(page, "Revoke First")).toBeEnabled();
  await button(page, "Revoke First").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "New token").click();
  await page.getByLabel("What is it for?").fill("Third");
  await button(page, "Create token").dblclick();
  await button(page, "Done").click();
  await expect(page.getByRole("button", { name: /^Revoke/ })).toHaveCount(2);

  await page.goto("/admin/users");
  await expect(page.getByRole("table")).toBeVisible();
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill(newEmail());
  await page.getByLabel("Filter organisations").fill("Agency");
  await page.getByLabel("Filter organisations").press("Enter");
  await page.getByLabel("Name", { exact: true }).fill("Not yet");
  expect(writes).toEqual(["DELETE tokens", "POST tokens"]);
  await button(page, "Create invitation").dblclick();
  await button(page, "Done").click();

  await page.goto("/admin/settings");
  await expect(button(page, "Save site")).toBeEnabled();
  await button(page, "Add a webhook").click();
  await page.getByLabel("Address", { exact: true }).fill("https://twice.test/");
  await button(page, "Add webhook").dblclick();
  await button(page, "Done").click();
  const webhook = page.getByRole("listitem").filter({ hasText: "twice.test" });
  await webhook.getByRole("button", { name: "Remove" }).click();
  await inDialog(page, "Remove").dblclick();
  await expect(webhook).toBeHidden();
  expect(writes.slice(2)).toEqual(["POST users", "POST webhooks", "DELETE webhooks"]);
});

test("a new password revokes the tokens that its form lists, unless that is unticked", async ({ page }) => {
  const user = await newUser();
  await signIn(page, user);
  const works = await newToken(page, "Back door");
  await page.goto("/account");
  await expect(page.getByRole("listitem").filter({ hasText: "Back door" })).toBeVisible();
  await page.getByLabel("Current password").fill(password);
  await page.getByLabel("New password").fill("another long password");
  await page.getByLabel("Revoke my API tokens").uncheck();
  await button(page, "Change password").click();
  await expect(page.getByText("Your password is changed")).toBeVisible();
  expect(await works()).toBe(true);

  const { stdout, stderr } = await runCli(["user", "reset", user.email]);
  expect(stderr).toContain("revokes 1 API token (“Back door”)");
  await page.goto(`/set-password${new URL(stdout).search}`);
  await expect(page.getByRole("listitem").filter({ hasText: "Back door" })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Password").fill(password);
  await button(page, "Save and sign in").click();
  await expect(page).toHaveURL("/repositories");
  expect(await works()).toBe(false);
});

test("failed and expired invitations say so, and can be listed alone", async ({ page }) => {
  const [failed, expired, open] = ["failed", "expired", "open"].map((name) => `${name}@${DOMAIN}`);
  // The shared portal has no mail server, so the mail that this command leaves for its worker fails.
  await cliJson(["user", "invite", failed!, "--role", "admin"], {
    HARVEST_SMTP_URL: "smtp://127.0.0.1",
    HARVEST_MAIL_FROM: "portal@example.org",
  });
  await api("POST /users", { email: open, role: "admin" });
  const { user } = await api("POST /users", { email: expired, role: "admin" });
  for (const disabled of [true, false]) await api(`PATCH /users/${user.id}`, { disabled });
  await expect.poll(async () => (await findUser(failed!)).invitation?.state).toBe("failed");

  await signIn(page);
  await page.goto(`/admin/users?q=${DOMAIN}`);
  await expect(page.getByRole("row", { name: open })).toContainText("Invited");
  await expect(page.getByRole("row", { name: expired })).toContainText("Invitation expired");
  await page.getByLabel("Status").selectOption("Invitation failed");
  await expect(page.getByRole("row", { name: DOMAIN })).toHaveText([
    /Invitation failed.*HARVEST_SMTP_URL is not set/,
  ]);
  await expectAccessible(page);
  expect((await runCli(["user", "list"])).stdout).toMatch(new RegExp(`${failed}.*invitation failed`));
});
