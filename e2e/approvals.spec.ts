import { expect, test, type Page } from "@playwright/test";
import { button } from "./support/locators";
import { api, createPublisher, expectAccessible, harvest, signIn, unique } from "./support/portal";
import { catalog, closeSurveysAfterAll, harvested, record } from "./support/survey-catalog";

closeSurveysAfterAll();
test.beforeEach(({ page }) => signIn(page));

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
  await expect(details(page).getByRole("deletion")).toHaveText("hand");
  await expect(details(page).getByRole("insertion")).toHaveText("drone");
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

test("Approve on an old list does not overturn a colleague's rejection, which can be approved on purpose", async ({
  page,
}) => {
  const { id, having } = await harvested(2);
  await page.goto(`/approvals?tab=new&repositoryId=${id}`);
  await expect(details(page)).toContainText("Survey 0");
  await api("POST /datasets/reject", { ids: [(await having("pending")).items[0].id], reason: "No licence" });

  await button(page, "Approve").click();
  await expect(page.getByText(/Review now: Rejected by .*: No licence/)).toBeVisible();
  expect(titles(await having("rejected"))).toEqual(["Survey 0"]);

  await page.goto(`/approvals?tab=rejected&repositoryId=${id}`);
  await expect(details(page)).toContainText("No licence");
  await expectAccessible(page);
  await button(page, "Approve").click();
  await expect(outcome(page)).toContainText("Approved 1 dataset.");
  expect(titles(await having("published"))).toEqual(["Survey 0"]);
});

test("with no network, Approve fails at once, keeps its row, and is not sent later", async ({
  page,
  context,
}) => {
  const { id, having } = await harvested(2);
  await page.goto(`/approvals?tab=new&repositoryId=${id}`);
  await expect(details(page)).toContainText("Counted by hand");
  await context.setOffline(true);
  await button(page, "Approve").click();
  await expect(page.getByText("The portal cannot be reached").first()).toBeVisible();
  await expect(button(page, /^Survey 0/)).toBeVisible();

  const reloaded = page.waitForResponse(/review\/summary/);
  await context.setOffline(false);
  await reloaded;
  await button(page, /^Survey 1/).click();
  await button(page, "Approve").dblclick();
  await expect(outcome(page)).toContainText("Approved 1 dataset.");
  expect(titles(await having("published"))).toEqual(["Survey 1"]);
});

test("unticking one of all that match leaves the rest, under the only buttons on the page", async ({
  page,
}) => {
  const { id, having } = await harvested(120);
  await page.goto(`/approvals?tab=new&repositoryId=${id}`);
  await button(page, "Select all 120 matching").click();
  await page.getByLabel("Select Survey 3", { exact: true }).uncheck();
  await expect(page.getByText("119 selected")).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Approve|Reject\b)/ })).toHaveText([
    "Approve (119)",
    "Reject (119)",
  ]);

  await button(page, "Approve (119)").click();
  await page.getByRole("dialog").getByRole("button", { name: "Approve" }).click();
  await expect(outcome(page)).toContainText("Approved 119 datasets.");
  expect(titles(await having("pending"))).toEqual(["Survey 3"]);
});

test("the audit log links to each dataset of a decision, and undoes it after a reload", async ({ page }) => {
  const { id, having } = await harvested(7);
  await api("POST /datasets/reject", { repositoryId: id, reason: "Not ours" });
  await page.goto(`/admin/audit?subjectId=${id}&subjectType=dataset`);
  await expect(page.getByRole("link", { name: "Rejected 7 datasets: Not ours" })).toHaveAttribute(
    "href",
    `/repositories/${id}`,
  );
  await expectAccessible(page);
  await button(page, "List all 7").click();
  await page.getByRole("dialog").getByRole("link", { name: "Survey 6" }).click();
  await button(page, "Approve after all").click();
  await expect(page.getByText("This dataset is public")).toBeVisible();

  await page.goto(`/admin/audit?subjectId=${id}&subjectType=dataset`);
  await button(page, "Undo").click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("undone for 6 datasets, but not for 1")).toBeVisible();
  await expect(button(page, "Undo")).toHaveCount(0);
  expect((await having("pending")).total).toBe(6);
});

test("an Undo that could change nothing is refused with the reason, for a decision and for a run", async ({
  page,
}) => {
  const dialog = page.getByRole("dialog");
  const rejected = await harvested(1);
  await api("POST /datasets/reject", { repositoryId: rejected.id, reason: "Not ours" });
  await page.goto(`/admin/audit?subjectId=${rejected.id}&subjectType=dataset`);
  await button(page, "Undo").click();
  await api("POST /datasets/approve", { ids: [(await rejected.having("rejected")).items[0].id] });
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(dialog.getByRole("alert")).toContainText("decided again");
  expect((await rejected.having("published")).total).toBe(1);

  const { source, id } = await harvested(1, { approved: true });
  source.records = [{ ...record(0), identifier: "moved-0" }];
  const job = await harvest(id);
  await page.goto(`/jobs/${job.id}`);
  await button(page, "Undo run").click();
  await api(`POST /repositories/${id}/relink`);
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(dialog.getByRole("alert")).toContainText("re-linked");
});
