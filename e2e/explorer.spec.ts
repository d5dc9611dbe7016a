import { readFile } from "node:fs/promises";
import { expect, test, type Page } from "@playwright/test";
import { serve } from "../test/support/serve";
import { api, createOrganisation, expectAccessible, harvest, unique } from "./support/portal";

const TOWNS = ["Évry", "leeds", "York"];
const CSV = [
  "Id,Town,Amount (£),Paid,Note",
  ...Array.from({ length: 120 }, (_, index) => {
    const paid = new Date(Date.UTC(2023, 0, 1 + 5 * index)).toISOString().slice(0, 10);
    const note = ["<img src=x onerror=alert(1)>", "=1+1"][index] ?? "";
    return `${index + 1},${TOWNS[index % 3]},${(index * index) / 4},${paid},${note}`;
  }),
].join("\n");

let address: string;

test.beforeAll(async ({ request }) => {
  const title = unique("Payments");
  const source = await serve((url) =>
    url.pathname === "/payments.csv"
      ? CSV
      : {
          dataset: [
            {
              identifier: "payments",
              title,
              distribution: [{ downloadURL: `${url.origin}/payments.csv`, mediaType: "text/csv" }],
            },
          ],
        },
  );
  const organisationId = await createOrganisation();
  const repository = await api("POST /repositories", {
    url: `${source.url}/data.json`,
    protocol: "dcat",
    review: "none",
    frequency: "once",
    organisationId,
  });
  await harvest(repository.id);
  const [dataset] = (await api(`GET /review/datasets?repositoryId=${repository.id}`)).items;
  await expect
    .poll(async () => (await request.get(`/api/1/datastore/query/${dataset.id}/0`)).status(), {
      timeout: 60_000,
    })
    .toBe(200);
  await source.close();
  address = `/datasets/${dataset.id}`;
});

const rowsOf = (page: Page) => page.getByRole("region", { name: "Rows", exact: true }).locator("tbody tr");
const button = (page: Page, name: string | RegExp) =>
  page.locator("#explore").getByRole("button", { name, exact: true });
const heading = (page: Page) => page.locator("#explore").getByRole("heading", { level: 3 });

test("a visitor narrows a table, shares the view and takes it away", async ({ page }) => {
  await page.goto(address);
  await expect(heading(page)).toHaveText("120 rows");
  await expect(rowsOf(page).first()).toContainText("<img src=x onerror=alert(1)>");
  await button(page, "Next").click();
  await expect(rowsOf(page).first().getByRole("cell").first()).toHaveText("26");

  await page.getByLabel("Search the rows").fill("evry");
  await expect(heading(page)).toHaveText("40 of 120 rows matching “evry”");
  await button(page, "Add filter").click();
  await page.getByLabel("Column", { exact: true }).selectOption("Amount (£)");
  await page.getByLabel("Condition").selectOption("is at least");
  await page.getByLabel("Value").fill("3200.5");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  for (const order of ["ascending", "descending"]) {
    await button(page, /^Paid/).click();
    await expect(page.getByRole("columnheader", { name: /^Paid/ })).toHaveAttribute("aria-sort", order);
  }
  await button(page, "Columns").click();
  for (const name of ["Id", "Paid", "Note"])
    await page.getByRole("checkbox", { name, exact: true }).uncheck();
  await button(page, "Show these columns").click();

  await page.reload();
  await expect(heading(page)).toHaveText(
    "2 of 120 rows matching “evry” where Amount (£) is at least 3200.5, sorted by Paid (descending)",
  );
  await expect(rowsOf(page).getByRole("cell")).toHaveText(["Évry", "3422.25", "Évry", "3249.00"]);

  await button(page, "Export").click();
  const reply = await page.request.get(await page.locator("#explore pre").innerText());
  expect((await reply.json()).items).toEqual([
    { town: "Évry", amount: 3422.25 },
    { town: "Évry", amount: 3249 },
  ]);
  const download = page.waitForEvent("download");
  await page.locator("#explore").getByRole("link", { name: "CSV", exact: true }).click();
  expect(await readFile(await (await download).path(), "utf8")).toBe(
    "Town,Amount (£)\nÉvry,3422.25\nÉvry,3249\n",
  );
  await expectAccessible(page);
});

test("a summary's bar becomes a filter, and a chart draws the rows", async ({ page }) => {
  await page.goto(`${address}?show=summary`);
  await expect(button(page, "2023-01: 7 rows")).toBeVisible();
  await expectAccessible(page);
  await button(page, "leeds: 40 rows").click();
  await expect(heading(page)).toHaveText("40 of 120 rows where Town is “leeds”");
  await page.goBack();
  await expect(heading(page)).toHaveText("120 rows");

  await button(page, "Chart").click();
  await page.getByLabel("Group by").selectOption("Town");
  await page.getByLabel("Measure").selectOption("Highest");
  await page.getByLabel("Of column").selectOption("Amount (£)");
  await expect(page.locator(".recharts-bar-rectangle")).toHaveCount(3);
  await page.getByText("The chart's figures").click();
  await expect(
    page.getByRole("table", { name: "Highest Amount (£) by Town" }).getByRole("row").nth(1),
  ).toHaveText("York3,540.25");
  await expectAccessible(page);
});

test("a view that cannot be shown says why, and leads back", async ({ page }) => {
  await page.goto(`${address}?filter=gone:eq:1`);
  await expect(page.getByText('The table has no column named "gone".')).toBeVisible();
  await button(page, "Show all rows").click();
  await page.getByLabel("Search the rows").fill("nowhere");
  await button(page, "Clear search and filters").click();
  await expect(rowsOf(page)).toHaveCount(25);
});

test("a busy portal is asked again when it says, and then on request, for the same view", async ({
  page,
}) => {
  const refuse = (status: number, times: number) =>
    page.route(
      "**/rows?*q=York*",
      (route) =>
        route.fulfill({ status, headers: { "retry-after": "0.1" }, json: { detail: "It is busy." } }),
      { times },
    );
  await refuse(429, 2);
  await page.goto(`${address}?q=York`);
  await expect(heading(page)).toContainText("40 of 120 rows");

  await refuse(503, 3);
  await page.reload();
  await expect(page.getByText("It is busy.")).toBeVisible();
  await button(page, "Try again").click();
  await expect(heading(page)).toContainText("40 of 120 rows");
});

test("on a phone the rows are cards that need no sideways scrolling", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 750 });
  await page.goto(address);
  await page.getByLabel("Sort by").selectOption("Id, descending");
  await expect(rowsOf(page).first().getByRole("cell").first()).toHaveText("120");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  await expectAccessible(page);
});
