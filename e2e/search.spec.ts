import { randomUUID } from "node:crypto";
import { expect, type Page, test } from "@playwright/test";
import { closeCatalogsAfterAll, harvestedCatalog } from "./support/harvested-catalog";
import { expectAccessible } from "./support/portal";

closeCatalogsAfterAll();

/** A word that only this spec's datasets hold. */
const word = `w${randomUUID().slice(0, 8)}`;
const titles = (page: Page) => page.getByRole("list", { name: "Results" }).getByRole("heading");
const point = (longitude: number, latitude: number) =>
  JSON.stringify({ type: "Point", coordinates: [longitude, latitude] });

test.beforeAll(async () => {
  const file = (format: string) => [{ format, url: "https://files.example.org/file" }];
  await harvestedCatalog(() => [
    {
      id: "1",
      title: "Zürich air quality",
      notes: `Hourly readings. ${word}`,
      resources: file("JSON"),
      modified: "2024-05-01",
      spatial: point(8.5, 47.4),
    },
    {
      id: "2",
      title: "Fiji reefs",
      notes: `Quality of water and air. ${word}`,
      resources: file("PDF"),
      modified: "2021-02-01",
      spatial: point(178, -17),
    },
    { id: "3", title: "Bus stops", notes: word, resources: file("JSON"), modified: "2019-02-01" },
  ]);
});

test("a visitor searches, narrows and sorts by keyboard, and Back undoes each step", async ({ page }) => {
  await page.goto("/");
  await expectAccessible(page);
  await page.getByRole("searchbox").fill(`air quality ${word}`);
  await page.keyboard.press("Enter");
  await expect(titles(page)).toHaveText(["Zürich air quality", "Fiji reefs"]);
  await expect(titles(page).locator("mark")).toHaveText(["air", "quality"]);

  const pdf = page.getByRole("checkbox", { name: "PDF 1" });
  await pdf.press("Space");
  await expect(titles(page)).toHaveText(["Fiji reefs"]);
  await expect(page).toHaveURL(/format=PDF/);
  await expect(pdf).toBeFocused();
  await expectAccessible(page);

  await page.goBack();
  await expect(pdf).not.toBeChecked();
  await page.getByLabel("Sort by").selectOption("Oldest first");
  await expect(titles(page)).toHaveText(["Fiji reefs", "Zürich air quality"]);
  await page.reload();
  await expect(page.getByLabel("Sort by")).toHaveValue("oldest");
});

test("dates and a box drawn on the map narrow the results, and a dead end names the way out", async ({
  page,
}) => {
  await page.goto(`/?q=${word}`, { waitUntil: "networkidle" });
  await page.getByRole("textbox", { name: "Updated from" }).fill("2020");
  await page.keyboard.press("Enter");
  await expect(titles(page)).toHaveText(["Zürich air quality", "Fiji reefs"]);

  const map = page.getByRole("img", { name: "World map" });
  const { width, height } = (await map.boundingBox())!;
  await map.dragTo(map, {
    sourcePosition: { x: width * 0.45, y: height * 0.15 },
    targetPosition: { x: width * 0.6, y: height * 0.35 },
  });
  await expect(titles(page)).toHaveText(["Zürich air quality"]);

  await page.getByText("Enter coordinates").click();
  for (const [side, degrees] of Object.entries({ West: "170", South: "-30", East: "-170", North: "0" })) {
    await page.getByRole("spinbutton", { name: side }).fill(degrees);
  }
  await page.getByRole("button", { name: "Apply area" }).click();
  await expect(titles(page)).toHaveText(["Fiji reefs"]);

  await page.getByRole("textbox", { name: "Updated from" }).fill("2023");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No datasets match")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Drop the area filter (1 dataset)" }).click();
  await expect(titles(page)).toHaveText(["Zürich air quality"]);
  await page.getByRole("link", { name: /Remove filter Updated/ }).click();
  await expect(titles(page)).toHaveCount(3);
  await expect(page.getByRole("textbox", { name: "Updated from" })).toBeEmpty();
});

test("search works without scripts, and a mistyped filter is named and left out", async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto("/?from=yesterday");
  await expect(page.getByText("Write a date as")).toBeVisible();
  await page.getByRole("searchbox").fill(`zurich ${word}`);
  await page.keyboard.press("Enter");
  await expect(titles(page)).toHaveText(["Zürich air quality"]);
  await page.close();
});

test("the same DOI in an old feed and a new one is one result that names both", async ({ page }) => {
  const suffix = randomUUID().slice(0, 8);
  const title = `Census c${suffix}`;
  const old = await harvestedCatalog(() => [{ id: "a", title, doi: `10.5555/${suffix}` }]);
  const current = await harvestedCatalog(() => [
    { id: "b", title, doi: `https://doi.org/10.5555/${suffix}` },
  ]);

  await page.goto(`/?q=c${suffix}`);
  await expect(titles(page)).toHaveText([title]);
  const results = page.getByRole("list", { name: "Results" });
  await expect(results).toContainText(`From ${old.name} and ${current.name}`);
  await results.getByRole("link", { name: current.name }).click();
  await expect(page.getByRole("article").getByRole("link", { name: old.name })).toBeVisible();
});
