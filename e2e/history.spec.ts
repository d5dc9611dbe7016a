import { readFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import ckan from "../test/sources/ckan";
import { startSource } from "../test/sources/source";
import {
  api,
  createOrganisation,
  createPublisher,
  expectAccessible,
  harvest,
  signIn,
  unique,
} from "./support/portal";
import { closeSurveysAfterAll, harvested, record } from "./support/survey-catalog";

closeSurveysAfterAll();

test("every figure leads to its runs, which export as CSV", async ({ page }) => {
  const source = await startSource(ckan, { count: 12 });
  const organisationId = await createOrganisation();
  const { id, name } = await api("POST /repositories", {
    url: source.url,
    protocol: "ckan",
    name: unique("Parks"),
    organisationId,
  });
  await harvest(id);
  source.failFrom("");
  await harvest(id);
  await source.close();

  await signIn(page);
  await page.goto("/history");
  await page.getByLabel("Repository", { exact: true }).selectOption(name);
  const runs = page.getByRole("table", { name: "Runs" }).getByRole("link");
  await expect(runs).toHaveCount(2);
  await expect(page.getByRole("link", { name: /^Success rate 50%/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Records added 12" }).click();
  await expect(runs).toHaveCount(1);
  await page.goBack();
  await expect(runs).toHaveCount(2);

  await page.locator(".recharts-bar-rectangle path[name=Failed]").click();
  await expect(page.getByLabel("Outcome")).toHaveValue("failed");
  await expect(runs).toHaveCount(1);
  await page.goBack();

  await page.getByText("Runs per day, as a list").press("Enter");
  await page.getByRole("link", { name: "1 succeeded", exact: true }).press("Enter");
  await expect(page.getByLabel("Outcome")).toHaveValue("succeeded");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export CSV" }).click(),
  ]);
  expect((await readFile(await download.path(), "utf8")).trim().split("\n")).toEqual([
    expect.stringContaining("status"),
    expect.stringContaining(name),
  ]);
});

test("a new publisher's history says what comes next", async ({ page }) => {
  await signIn(page, await createPublisher());
  await page.goto("/history");
  await expect(page.getByText("Nothing has been harvested yet")).toBeVisible();
  await expectAccessible(page);
});

for (const path of ["/history", "/admin/audit"]) {
  test(`a date on ${path} is typed without a break, cleared, and brought back by Back`, async ({ page }) => {
    await signIn(page);
    await page.goto(`${path}?from=2024-03-01`, { waitUntil: "networkidle" });
    const from = page.getByLabel("From", { exact: true });
    await from.focus();
    await page.keyboard.type("11252023", { delay: 100 });
    await expect(page).toHaveURL(/from=2023-11-25/);

    await page.getByRole("button", { name: /^Clear/ }).click();
    await expect(from).toHaveValue("");
    await page.goBack();
    await expect(from).toHaveValue("2023-11-25");
  });
}

test("confirmed withdrawals are counted, and dry and undone runs are marked and left out", async ({
  page,
}) => {
  const { source, id } = await harvested(42, { approved: true });
  source.records = source.records.slice(40);
  const holding = await harvest(id);
  await signIn(page);
  await page.goto(`/jobs/${holding.id}`);
  await expect(page.getByText("40 datasets wait for an administrator")).toBeVisible();

  const { decidedBy } = await api("POST /datasets/confirm-withdrawal", { repositoryId: id });
  await page.reload();
  await expect(page.getByText(`${decidedBy} confirmed the withdrawal of 40.`)).toBeVisible();
  await expect(page.getByText("wait for an administrator")).toBeHidden();

  source.records.push(record(100));
  await harvest(id, "full", { dryRun: true });
  await api(`POST /jobs/${(await harvest(id)).id}/undo`);
  await page.goto(`/history?repositoryId=${id}`);
  await expect(page.getByRole("link", { name: "Records withdrawn 40" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Records added 42" })).toBeVisible();
  await expect(page.getByRole("table", { name: "Runs" })).toContainText(
    /Undone: 1 added.*Not applied: 1 added/,
  );
});
