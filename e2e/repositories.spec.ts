import { readFile } from "node:fs/promises";
import { expect, type Page, test } from "@playwright/test";
import ckan from "../test/sources/ckan";
import { type MockSource, startSource } from "../test/sources/source";
import { cliJson, startCli, startPortal } from "../test/support/cli";
import { button, statusOf } from "./support/locators";
import { ADMIN, api, createPublisher, expectAccessible, harvest, signIn, unique } from "./support/portal";

let source: MockSource;

test.beforeEach(async () => void (source = await startSource(ckan, { count: 25, pageSize: 5 })));
test.afterEach(() => source.close());

const confirm = (page: Page, name: string | RegExp) =>
  page.getByRole("dialog").getByRole("button", { name }).click();

async function choose(page: Page, repositoryName: string, action: string) {
  await button(page, `Actions for ${repositoryName}`).click();
  await page.getByRole("menuitem", { name: action, exact: true }).click();
}

function register(fields = {}) {
  return api("POST /repositories", {
    url: source.url,
    protocol: "ckan",
    name: unique("Catalog"),
    review: "none",
    importTables: false,
    ...fields,
  });
}

test("a publisher registers from a pasted URL, is rejected, mends it and is accepted", async ({
  page,
  browser,
}) => {
  const name = unique("City data");
  await signIn(page, await createPublisher());
  await page.goto("/repositories");
  await page.getByRole("link", { name: "Register the first one" }).click();

  await page.getByLabel("URL", { exact: true }).fill(` ${source.url}/dataset?api_key=hush `);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Protocol", { exact: true })).toHaveValue("ckan");
  await button(page, "Preview").click();
  await expect(page.getByRole("list", { name: "Sample of datasets" }).getByRole("listitem")).toHaveCount(20);

  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Frequency").selectOption("Once every week");
  await page.getByText(/CKAN.* options/).click();
  await page.getByLabel("Page size").fill("0");
  await button(page, "Register").click();
  await expect(page.getByLabel("Page size")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await page.getByLabel("Page size").fill("10");
  await button(page, "Register").click();
  await expect(statusOf(page)).toHaveText("Awaiting review");
  await expect(page.getByText("Saved, encrypted")).toBeVisible();
  expect(await page.content()).not.toContain("hush");

  const admin = await browser.newPage();
  await signIn(admin);
  await admin.goto(page.url());
  await expect(admin.getByText("No runs yet")).toBeVisible();
  await button(admin, "Reject").click();
  await admin.getByLabel("Reason").fill("Once a month is enough.");
  await confirm(admin, "Reject");
  await expect(statusOf(admin)).toHaveText("Rejected");

  await page.reload();
  await expect(page.getByText("Once a month is enough.")).toBeVisible();
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await page.getByLabel("Frequency").selectOption("Once every month");
  await button(page, "Save").click();
  await expect(statusOf(page)).toHaveText("Awaiting review");
  await expect(page.getByText("Saved, encrypted")).toBeVisible();

  await admin.reload();
  await expect(admin.getByText("No runs yet")).toBeVisible();
  await button(admin, "Queue for Full Harvest").click();
  await expect(statusOf(admin)).toHaveText("Healthy");
  await expect(admin.getByRole("table", { name: "Recent runs" })).toContainText("25 added");
  await expect(admin.getByText("out of 100")).toBeVisible();
  await admin.close();
});

test("a dry run shows a diff, and the real run can be undone", async ({ page }) => {
  const { id, name } = await register();
  await harvest(id);
  source.put({ id: "record-000001", title: "Tram stops in district 1" });
  await signIn(page);
  await page.goto(`/repositories/${id}`);
  await expect(page.getByText("out of 100")).toBeVisible();
  await expectAccessible(page);

  await choose(page, name, "Dry run");
  await page.getByText(/^Changed: Title/).click();
  await expect(page.locator("del").first()).toHaveText("Bus");
  await expect(page.locator("ins").first()).toHaveText("Tram");
  await expectAccessible(page);

  await button(page, "Run for real").click();
  await expect(page.getByRole("heading", { name: `Full harvest of ${name}` })).toBeVisible();
  await expect(statusOf(page)).toHaveText("Succeeded");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(await readFile(await download.path(), "utf8")).toMatch(/^\d{4}-\S+ \w/);

  await button(page, "Undo run").click();
  await confirm(page, "Undo");
  await expect(page.getByText("This run was undone")).toBeVisible();
  await page.goto(`/repositories/${id}?tab=datasets&q=stops in district 1`);
  await expect(page.getByRole("link", { name: "Bus stops in district 1", exact: true })).toBeVisible();
  await expect(statusOf(page)).toHaveText("Paused");
});

test("a running job shows its progress and can be cancelled", async ({ page }) => {
  const { id } = await register();
  await signIn(page);
  source.latencyMs = 4000;
  const job = await api(`POST /repositories/${id}/jobs`, { mode: "full" });

  await page.goto(`/jobs/${job.id}`);
  await expect(page.getByText(/^\d+ of 25 records$/)).toBeVisible();
  await button(page, "Cancel run").click();
  await expect(statusOf(page)).toHaveText("Cancelled");
});

test("the list shows a failure in place, and acts on a selection", async ({ page }) => {
  const group = unique("Group");
  const [healthy, failing] = [
    await register({ name: `${group} healthy` }),
    await register({ name: `${group} failing`, options: { pageSize: 5 } }),
  ];
  await harvest(healthy.id);
  source.failFrom("record-000000", 403);
  await harvest(failing.id);

  await signIn(page);
  await page.goto(`/repositories?q=${group}`);
  const table = page.getByRole("table", { name: "Repositories" });
  await expect(table).toContainText("Fix the settings");
  await expect(table).toContainText("Eligible in 1 day");
  await page.getByLabel("Select all on this page").check();
  await expectAccessible(page);
  await button(page, "Pause").click();
  await expect(button(page, "Paused 2")).toBeVisible();

  await choose(page, healthy.name, "Delete");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, `Actions for ${healthy.name}`)).toBeFocused();

  await choose(page, healthy.name, "Delete");
  await expect(page.getByRole("dialog")).toContainText("25 datasets");
  await confirm(page, "Delete");
  await button(page, "Deleted 1").click();
  await button(page, "Withdraw datasets").click();
  await confirm(page, /^Withdraw/);
  await expect(table).toContainText("Its datasets were withdrawn.");
  await button(page, "Restore").click();
  await button(page, "All 2").click();
  await expect(
    page.getByRole("row", { name: healthy.name }).getByRole("link", { name: "25", exact: true }),
  ).toBeVisible();
});

test("a CSV list registers its good rows and explains the others, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await signIn(page, await createPublisher());
  await page.goto("/repositories/import");
  const list = `URL;Repository name;Protocol;Notes\n${source.url};<b>Bold</b>;ckan\n${source.url};Odd;gopher`;
  await page
    .getByLabel("CSV file")
    .setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(list) });
  await button(page, "Register them").click();

  await expect(page.getByText("1 registered, 0 already there, 1 failed.")).toBeVisible();
  await expect(page.getByText('Ignored the column "Notes".')).toBeVisible();
  await expect(page.getByText('"gopher" is not a protocol')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "<b>Bold</b>" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Bold</b>");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

for (const remedy of ["saving it again", "naming its encoding"]) {
  test(`a list that is not UTF-8 keeps its accents after ${remedy}`, async ({ page }) => {
    const name = unique("Zürich");
    const pick = (encoding: BufferEncoding) =>
      page.getByLabel("CSV file").setInputFiles({
        name: "list.csv",
        mimeType: "text/csv",
        buffer: Buffer.from(`url,name,protocol\n${source.url},${name},ckan`, encoding),
      });
    await signIn(page, await createPublisher());
    await page.goto("/repositories/import", { waitUntil: "networkidle" });
    await pick("latin1");
    await button(page, "Register them").click();
    await expect(page.getByText("The list is not UTF-8 text")).toBeVisible();

    if (remedy === "saving it again") await pick("utf8");
    else await page.getByLabel("Encoding").selectOption("windows-1252");
    await button(page, "Register them").click();
    await expect(page.getByRole("link", { name })).toBeVisible();
  });
}

test("the chosen theme outlasts a reload", async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto("/no-such-page");
  const light = await background();

  await expect(async () => {
    await button(page, "Dark theme").click();
    expect(await background()).not.toBe(light);
  }).toPass();
  await page.reload();
  expect(await background()).not.toBe(light);
});

test("a repository is transferred and cloned", async ({ page }) => {
  const { id, name } = await register();
  const heir = await api("POST /organisations", { name: unique("Successor") });
  await signIn(page);
  await page.goto(`/repositories/${id}`);
  await choose(page, name, "Transfer");
  await page.getByLabel("New organisation").selectOption(heir.name);
  await expectAccessible(page);
  await confirm(page, "Transfer");
  await expect(page.getByText(`${name} now belongs to ${heir.name}.`)).toBeVisible();

  await choose(page, name, "Clone");
  await expect(page.getByLabel("URL", { exact: true })).toHaveValue(new RegExp(`^${source.url}`));
});

test("a banner says when no worker is alive", async ({ page }) => {
  const env = { HARVEST_DATA_DIR: test.info().outputPath("data") };
  await cliJson(["user", "add", ADMIN.email, "--role", "admin", "--password-stdin"], env, ADMIN.password);
  const portal = await startPortal(env, ["serve", "--no-worker"]);
  const banner = page.getByText("No worker is running");
  let worker;
  try {
    await signIn(page, ADMIN, portal.url);
    await expect(banner).toBeVisible();
    for (const path of ["/repositories", "/approvals", "/datastore/status", "/", "/no-access", "/nowhere"]) {
      await page.goto(portal.url + path, { waitUntil: "networkidle" });
      await expectAccessible(page);
    }
    worker = startCli(["worker"], env);
    await expect(banner).toBeHidden();
  } finally {
    await Promise.all([portal.stop(), worker?.stop()]);
  }
});

test("a protocol is found by its product's name, and all of a shared host is refused", async ({ page }) => {
  await signIn(page, await createPublisher());
  await page.goto("/repositories/new");
  const protocol = page.getByLabel("Protocol", { exact: true });
  await expect(protocol.locator('optgroup[label="Research repositories"]')).toContainText("Dataverse");

  await page.getByLabel("URL", { exact: true }).fill("https://zenodo.org");
  const search = page.getByRole("searchbox", { name: /Find by product/ });
  await search.fill("no such thing");
  await expect(page.getByText("Nothing is called “no such thing”.")).toBeVisible();
  await search.fill("ZENODO");
  await page.getByRole("radiogroup", { name: "Matching products" }).getByRole("radio").check();
  await expect(protocol).toHaveValue("invenio");
  await expectAccessible(page);

  await button(page, "Register").click();
  await expect(page.getByRole("alert").filter({ hasText: "zenodo.org/communities/" }).first()).toBeVisible();
});
