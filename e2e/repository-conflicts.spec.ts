import { expect, type Page, test } from "@playwright/test";
import ckan from "../test/sources/ckan";
import { type MockSource, startSource } from "../test/sources/source";
import { button, statusOf } from "./support/locators";
import { api, createOrganisation, createPublisher, harvest, signIn, unique } from "./support/portal";

let source: MockSource;

test.beforeEach(async () => void (source = await startSource(ckan, { count: 32 })));
test.afterEach(() => source.close());

async function register(fields = {}) {
  return api("POST /repositories", {
    url: source.url,
    protocol: "ckan",
    name: unique("Catalog"),
    review: "none",
    importTables: false,
    organisationId: await createOrganisation(),
    ...fields,
  });
}

async function open(page: Page, path: string) {
  await page.goto(path, { waitUntil: "networkidle" });
}

test("an old Edit form shows a colleague's changes, and keeps them and what was typed", async ({ page }) => {
  const { id } = await register({ options: { pageSize: 20 } });
  await signIn(page);
  await open(page, `/repositories/${id}/edit`);
  const theirs = { url: `${source.url}/v2`, review: "all", lockedFields: ["license"] };
  await api(`PATCH /repositories/${id}`, { ...theirs, options: { pageSize: 20, query: "water" } });

  await page.getByLabel("Name", { exact: true }).fill("My name");
  await page.getByLabel("Page size").fill("30");
  await page.getByText("Review and tables").click();
  await page.getByRole("checkbox", { name: "Title", exact: true }).check();
  await button(page, "Save").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(theirs.url);
  await expect(page.getByLabel("URL", { exact: true })).toHaveValue(theirs.url);
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("My name");

  await button(page, "Save").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("My name");
  expect(await api(`GET /repositories/${id}`)).toMatchObject({
    ...theirs,
    options: { pageSize: 30, query: "water" },
    lockedFields: ["license", "title"],
  });
});

test("no page accepts a URL that changed after it was shown or ticked", async ({ page }) => {
  const group = unique("Group");
  const { id, name } = await register({ name: `${group} waiting` });
  const other = await register({ name: `${group} other`, paused: true });
  let version = 0;
  const move = () => api(`PATCH /repositories/${id}`, { url: `${source.url}/v${++version}` });
  const refusal = page.getByText(`${name} has changed since you loaded it (URL)`);
  await signIn(page);

  await open(page, `/repositories?q=${group}`);
  await page.getByLabel(`Select ${name}`).check();
  await move();
  // Any action reads the list again, which must not renew the tick.
  await page.getByLabel(`Harvest ${other.name} on schedule`).click();
  await expect(page.getByLabel(`Harvest ${other.name} on schedule`)).toBeHidden();
  const bar = page.getByRole("group", { name: "Selected repositories" });
  await bar.getByRole("button", { name: "Queue for Harvest" }).click();
  await expect(refusal).toBeVisible();
  await expect(bar).toBeHidden();

  for (const path of [`/repositories?q=${name}`, `/repositories/${id}`, "/approvals?tab=repositories"]) {
    await open(page, path);
    if (path.startsWith("/approvals")) await button(page, new RegExp(`^${name}`)).click();
    await move();
    await button(page, "Queue for Harvest").click();
    await expect(refusal).toBeVisible();
  }
  expect(await api(`GET /repositories/${id}`)).toMatchObject({ state: "pending", recentRuns: [] });
});

test("a rejection keeps its reason when a colleague accepts first, and when offline", async ({ page }) => {
  const { id } = await register();
  const dialog = page.getByRole("dialog");
  const reject = dialog.getByRole("button", { name: "Reject" });
  await signIn(page);
  await open(page, `/repositories/${id}`);
  await button(page, "Reject").click();
  await page.getByLabel("Reason").fill("A test server.");
  await harvest(id);

  await reject.click();
  await expect(dialog.getByRole("alert")).toContainText("Accepted");
  await expect(statusOf(page)).toHaveText("Healthy");
  await page.context().setOffline(true);
  await reject.click();
  await expect(dialog.getByRole("alert")).toContainText("cannot be reached");
  await page.context().setOffline(false);
  await reject.click();
  await expect(statusOf(page)).toHaveText("Rejected");
  await expect(page.getByText("A test server.")).toBeVisible();
});

test("a source is registered once, and its reviewer learns who else has it", async ({ page }) => {
  const theirs = await register();
  const name = unique("Mine");
  await signIn(page, await createPublisher());
  await open(page, "/repositories/new");
  await page.getByLabel("URL", { exact: true }).fill(source.url);
  await page.getByLabel("Protocol", { exact: true }).selectOption("ckan");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await button(page, "Register").dblclick();
  await expect(statusOf(page)).toHaveText("Awaiting review");
  await expect(page.getByText(theirs.organisationName)).toBeHidden();
  const { items } = await api(`GET /repositories?q=${encodeURIComponent(name)}`);
  expect(items).toHaveLength(1);

  await open(page, `/repositories/new?clone=${items[0].id}`);
  await button(page, "Register").click();
  const refusal = page.getByRole("main").getByRole("alert");
  await expect(refusal).toContainText("already registered");
  await refusal.getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);

  await page.context().clearCookies();
  await signIn(page);
  await open(page, "/approvals?tab=repositories");
  await button(page, new RegExp(`^${name}`)).click();
  await expect(page.getByRole("link", { name: theirs.name, exact: true })).toHaveCount(1);
});

test("a deleted repository is not restored beside its copy, and the page leads to that", async ({ page }) => {
  const { id, organisationId } = await register();
  await harvest(id);
  await api(`DELETE /repositories/${id}`);
  const copy = await register({ organisationId });
  await signIn(page);

  for (const path of [`/history?repositoryId=${id}`, `/repositories/${id}`]) {
    await open(page, path);
    await button(page, "Restore").click();
    await expect(page.getByText("already registered")).toBeVisible();
    await button(page, "Open it").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(copy.name);
  }
});

test("a source that falls from 32 records to 2 shows a warning that leads to the held ones", async ({
  page,
}) => {
  const publisher = await createPublisher();
  const { items } = await api(`GET /organisations?q=${encodeURIComponent(publisher.organisation)}`);
  const { id, name } = await register({ organisationId: items[0].id });
  await harvest(id);
  for (let gone = 2; gone < 32; gone++) source.remove(`record-${String(gone).padStart(6, "0")}`);
  await harvest(id);

  await signIn(page, publisher);
  await page.goto(`/repositories/${id}`);
  await expect(statusOf(page)).toHaveText("Withdrawal held");
  await page.getByRole("link", { name: "See them" }).click();
  await expect(page.getByRole("table", { name: "Datasets" }).getByRole("link")).toHaveCount(30);

  await page.context().clearCookies();
  await signIn(page);
  await page.goto(`/repositories?q=${name}`);
  await button(page, "Withdrawal held 1").click();
  await expect(page.getByText("30 withdrawals are held")).toBeVisible();
  await page.getByRole("link", { name: "Review them" }).click();
  await expect(page).toHaveURL(`/approvals?tab=held&repositoryId=${id}`);
  // Other specs expect an inbox without these.
  await api("POST /datasets/confirm-withdrawal", { repositoryId: id });
});
