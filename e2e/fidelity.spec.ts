import { expect, test } from "@playwright/test";
import { startSource } from "../test/sources/source";
import { button } from "./support/locators";
import { api, createOrganisation, expectAccessible, harvest, signIn, unique } from "./support/portal";

test("the fidelity report is measured when its tab opens, says that it is a sample, and picks out what is lost", async ({
  page,
}) => {
  const source = await startSource("ckan", { count: 230 });
  const { id } = await api("POST /repositories", {
    url: source.url,
    protocol: "ckan",
    name: unique("Region"),
    frequency: "once",
    review: "none",
    organisationId: await createOrganisation(),
  });
  await harvest(id).finally(source.close);
  const reports: string[] = [];
  page.on("request", (request) => request.url().includes("/fidelity") && reports.push(request.url()));
  const row = (property: string) =>
    page.getByRole("row").filter({ has: page.getByText(property, { exact: true }) });
  const cell = (property: string, column: string) => row(property).locator(`[data-label="${column}"]`);

  await signIn(page);
  await page.goto(`/repositories/${id}`);
  await expect(page.getByText("out of 100")).toBeVisible();
  expect(reports).toEqual([]);

  await page.getByRole("link", { name: "Fidelity" }).click();
  await expect(page.getByText("A sample of 200 of its 230 public datasets was examined")).toBeVisible();
  await expect(cell("extras / method", "Records")).toHaveText("200");
  await expect(cell("extras / method", "DCAT-AP")).toHaveText("All");
  await expect(cell("extras / method", "Dublin Core")).toHaveText("None");
  await expect(cell("isopen", "CKAN")).toHaveText("Unclear");
  await expect(row("creator_user_id")).toContainText("In no output");
  await expectAccessible(page);

  await button(page, "Examine all 230").click();
  await expect(page.getByText("All 230 public datasets were examined.")).toBeVisible();
  await page.getByRole("button", { name: /^In no output/ }).click();
  await expect(row("title")).toHaveCount(0);
  await page.reload();
  await expect(cell("creator_user_id", "Records")).toHaveText("230");
  await expect(row("title")).toHaveCount(0);

  await cell("creator_user_id", "Records").getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("in district");
});
