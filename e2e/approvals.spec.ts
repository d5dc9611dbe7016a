import { expect, test, type Page } from "@playwright/test";
import { serve, type LoopbackServer } from "../test/support/serve";
import { button } from "./support/locators";
import {
  api,
  createOrganisation,
  createPublisher,
  expectAccessible,
  harvest,
  signIn,
  unique,
} from "./support/portal";

const servers: LoopbackServer[] = [];
test.afterAll(() => Promise.all(servers.map((server) => server.close())));
test.beforeEach(({ page }) => signIn(page));

const record = (index: number) => ({
  identifier: `survey-${index}`,
  title: `Survey ${index}`,
  description: "Counted by hand in spring.",
});

/** A catalog whose `records` a test may change between harvests. */
async function catalog(count: number) {
  const source = { records: Array.from({ length: count }, (_, index) => record(index)), url: "" };
  const server = await serve(() => ({ dataset: source.records }));
  servers.push(server);
  return Object.assign(source, { url: `${server.url}/data.json`, requests: server.requests });
}

async function harvested(count: number, { approved = false } = {}) {
  const source = await catalog(count);
  const organisationId = await createOrganisation();
  const { id, name } = await api("POST /repositories", {
    url: source.url,
    name: unique("Surveys"),
    protocol: "dcat",
    frequency: "once",
    organisationId,
  });
  await harvest(id);
  if (approved) await api("POST /datasets/approve", { repositoryId: id });
  const having = async (status: string) => api(`GET /review/datasets?repositoryId=${id}&status=${status}`);
  return { source, id, name, having };
}

const details = (page: Page) => page.getByRole("region", { name: "Details" });
const outcome = (page: Page) => page.getByRole("status", { name: "Last decision" });
const titles = ({ items }) => items.map(({ title }) => title);

test("new datasets are approved, rejected and undone by keyboard alone", async ({ page }) => {
  const { id, having } = await harvested(5);
  await page.goto(`/approvals?tab=new&repositoryId=${id}`);
  await expect(details(page)).toContainText("Counted by hand in spring.");
  await expect(details(page).getByRole("list", { name: "Gaps" })).toContainText("No licence");
  await expectAccessible(page);

  await page.keyboard.press("j");
  await page.keyboard.press("a");
  await expect(outcome(page)).toContainText("Approved 1 dataset.");
  await expect(button(page, /^Survey 2/)).toBeFocused();
  expect(titles(await having("published"))).toEqual(["Survey 1"]);

  for (const key of "xjxr") await page.keyboard.press(key);
  await expect(page.getByLabel("Reason")).toBeFocused();
  await page.keyboard.type("Add a licence.");
  await page.keyboard.press("Control+Enter");
  await expect(outcome(page)).toContainText("Rejected 2 datasets.");
  const rejection = { reason: "Add a licence." };
  expect((await having("rejected")).items).toMatchObject([
    { title: "Survey 2", rejection },
    { title: "Survey 3", rejection },
  ]);
  await expectAccessible(page);

  for (const waiting of ["4 waiting", "5 waiting"]) {
    await page.keyboard.press("u");
    await expect(page.getByRole("group", { name: "Selection" })).toContainText(waiting);
  }
  expect((await having("published")).total).toBe(0);
});

test("all that match are approved, with progress, except what arrived after the list", async ({ page }) => {
  const { source, id, having } = await harvested(3000);
  await page.goto(`/approvals?tab=new&repositoryId=${id}`);
  await page.getByLabel("Select these 50").check();
  await expect(page.getByText("50 selected")).toBeVisible();

  source.records[0].title = "Changed unseen";
  source.records.push({ ...record(3000), title: "Arrived unseen" });
  await harvest(id);

  await button(page, "Select all 3,000 matching").click();
  await page.getByRole("group", { name: "Selection" }).getByRole("button", { name: "Approve" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Approve" }).click();
  await expect(outcome(page).getByRole("progressbar")).toBeVisible();
  await expect(outcome(page)).toContainText("Approved 2,999 datasets.");
  await expect(page.getByRole("group", { name: "Selection" })).toContainText("2 waiting");
  expect(titles(await having("pending"))).toEqual(["Changed unseen", "Arrived unseen"]);
});

test("a change shows its difference, also on a phone, and is public only once approved", async ({ page }) => {
  const { source, id, having } = await harvested(2, { approved: true });
  source.records[1].description = "Counted by drone in spring.";
  await harvest(id);
  const [, dataset] = (await having("published")).items;
  const published = async () =>
    (await page.request.get(`/api/3/action/package_show?id=${dataset.id}`)).text();
  expect(await published()).toContain("by hand");

  await page.setViewportSize({ width: 375, height: 750 });
  await page.goto(`/approvals?repositoryId=${id}`);
  await button(page, /^Survey 1/).click();
  await expect(details(page).locator("del")).toHaveText("hand");
  await expect(details(page).locator("ins")).toHaveText("drone");
  await expectAccessible(page);
  await button(page, "Approve").click();
  await expect(outcome(page)).toContainText("Approved 1 dataset.");
  expect(await published()).toContain("by drone");
});

test("held withdrawals are re-linked, dismissed or confirmed", async ({ page }) => {
  const { source, id, having } = await harvested(8, { approved: true });
  const [moved] = (await having("published")).items;
  source.records = [{ ...record(0), identifier: "moved-0" }, record(7)];
  await harvest(id);

  await page.goto(`/approvals?tab=held&repositoryId=${id}`);
  await button(page, "Review the matches").click();
  await expect(page.getByRole("dialog")).toContainText("Same title: survey-0 → moved-0");
  await expectAccessible(page);
  await button(page, "Re-link").click();
  await expect(details(page)).toContainText("Survey 1");

  await button(page, "Dismiss").first().click();
  await expect(outcome(page)).toContainText("Kept 1 dataset.");
  await expect(page.getByRole("group", { name: "Selection" })).toContainText("5 waiting");
  for (const key of "*w") await page.keyboard.press(key);
  await page.getByRole("dialog").getByRole("button", { name: "Confirm withdrawal" }).click();
  await expect(outcome(page)).toContainText("Withdrew 5 datasets.");
  expect((await having("published")).items).toMatchObject([
    { id: moved.id, remoteId: "moved-0" },
    { title: "Survey 1" },
    { title: "Survey 7" },
  ]);
});

test("repositories are previewed and accepted, or rejected with a reason", async ({
  page,
  browser,
  baseURL,
}) => {
  const publisher = await (await browser.newContext({ baseURL })).newPage();
  await signIn(publisher, await createPublisher());
  const register = async () => {
    const source = await catalog(3);
    const reply = await publisher.request.post("/api/v1/repositories", {
      data: { url: source.url, name: unique("Surveys"), protocol: "dcat", frequency: "once" },
    });
    return { ...(await reply.json()), source };
  };
  const [good, bad] = [await register(), await register()];

  await page.goto("/approvals?tab=repositories");
  await button(page, new RegExp(`^${good.name}`)).click();
  await expect(details(page)).toContainText(good.url);
  expect(good.source.requests).toEqual([]);
  await page.keyboard.press("p");
  await expect(details(page).getByRole("list", { name: "Sample of datasets" })).toContainText("Survey 2");
  await expectAccessible(page);
  await page.keyboard.press("a");
  await expect(button(page, new RegExp(`^${good.name}`))).toBeHidden();
  await expect.poll(async () => (await api(`GET /repositories/${good.id}`)).datasets).toBe(3);

  await button(page, new RegExp(`^${bad.name}`)).click();
  await button(page, "Reject").click();
  await page.getByLabel("Reason").fill("This is a test server.");
  await page.getByRole("dialog").getByRole("button", { name: "Reject" }).click();
  await expect(button(page, new RegExp(`^${bad.name}`))).toBeHidden();
  await publisher.goto(`/repositories/${bad.id}`);
  await expect(publisher.getByText("This is a test server.")).toBeVisible();
  await publisher.context().close();
});

test("a deleted repository's datasets stay public until they are withdrawn here", async ({ page }) => {
  const { id, name, having } = await harvested(2, { approved: true });
  await api(`DELETE /repositories/${id}`);
  await page.goto("/approvals?tab=repositories");
  await button(page, new RegExp(`^${name}`)).click();
  expect((await having("published")).total).toBe(2);

  await button(page, "Withdraw datasets").click();
  await button(page, "Withdraw 2 datasets").click();
  await expect(button(page, new RegExp(`^${name}`))).toBeHidden();
  expect((await having("withdrawn")).total).toBe(2);
});
