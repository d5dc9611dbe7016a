import { randomUUID } from "node:crypto";
import { expect, test } from "@playwright/test";
import { closeCatalogsAfterAll, harvestedCatalog } from "./support/harvested-catalog";
import { button } from "./support/locators";
import { api, expectAccessible, signIn } from "./support/portal";

closeCatalogsAfterAll();

test("a dataset's page shows its description, map, rows and origin, in the visitor's language", async ({
  browser,
}) => {
  const catalog = await harvestedCatalog(
    (url) => [
      {
        id: "lakes",
        title_translated: { en: "Lakes", fr: "Lacs" },
        notes_translated: { en: "Depths of **lakes**", fr: "Profondeur des **lacs**" },
        spatial: "6,45,10,48",
        resources: [{ name: "Depths", format: "CSV", url: `${url}/depths.csv` }],
      },
    ],
    { csv: "lake,depth\nLugano,288\n" },
  );
  const context = await browser.newContext({ locale: "fr-CH" });
  const page = await context.newPage();
  const path = await catalog.pageOf("lakes");
  await expect.poll(async () => (await api(`GET /tables?repositoryId=${catalog.id}`)).total).toBe(1);
  await page.goto(path);

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lacs");
  await expect(page.locator("article strong")).toHaveText("lacs");
  await expect(page.getByRole("cell", { name: "Lugano" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Download Depths" })).toHaveAttribute("href", /depths\.csv$/);
  await expect(page.getByRole("link", { name: catalog.name })).toBeVisible();
  const land = page.getByRole("img", { name: "Map of the area covered" }).locator("use");
  await expect.poll(() => land.evaluate((use: SVGUseElement) => use.getBBox().width)).toBeGreaterThan(500);
  await expectAccessible(page);

  await page.getByRole("link", { name: "English" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lakes");
  expect(JSON.parse((await page.locator("script[type='application/ld+json']").textContent())!)).toMatchObject(
    {
      "@type": "Dataset",
      name: "Lakes",
      spatialCoverage: { geo: { box: "45 6 48 10" } },
    },
  );

  // As it arrives through a proxy that ends TLS.
  const turtle = await page.request.get(path, {
    headers: { accept: "text/turtle", "x-forwarded-proto": "https" },
  });
  expect(turtle.headers()).toMatchObject({
    "content-type": "text/turtle; charset=utf-8",
    vary: expect.stringMatching(/\bAccept\b(?!-)/),
  });
  expect(await turtle.text()).toContain('"Lacs"@fr');
  expect(await (await page.request.get("/robots.txt")).text()).toContain("/sitemap.xml");
  expect(await (await page.request.get("/sitemap.xml?part=0")).text()).toContain(path);
  await context.close();
});

test("an administrator approves, corrects and takes down a dataset on its page", async ({
  page,
  browser,
}) => {
  const source = { id: "1", title: "Misspelt titel", notes: "First description" };
  const catalog = await harvestedCatalog(() => [source], { review: "all" });
  const path = await catalog.pageOf("1");
  const visitor = await browser.newPage();
  const visit = async () => (await visitor.goto(path))!.status();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().click();

  expect(await visit()).toBe(404);
  await signIn(page);
  await page.goto(path);
  await expect(page.getByText("This dataset awaits review")).toBeVisible();
  await press("Approve");
  await expect(page.getByText("This dataset is public")).toBeVisible();

  await press("Override fields");
  await page.getByRole("textbox", { name: "Title" }).fill("Corrected title");
  await expectAccessible(page);
  await press("Save overrides");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Corrected title");
  await expect(page.locator("del").first()).toHaveText("Misspelt");

  await catalog.publish([{ ...source, notes: "Wrong description" }]);
  await page.reload();
  await press("Reject");
  await page.getByLabel("Reason").fill("Not what the file holds");
  await press("Reject");
  await expect(page.getByText("The latest change was rejected")).toBeVisible();

  await catalog.publish([{ ...source, notes: "Second description" }]);
  await page.reload();
  await expect(page.getByText("A change awaits review")).toBeVisible();
  await expectAccessible(page);
  await press("Approve");
  await expect(page.getByText("This dataset is public")).toBeVisible();

  // The curator's title and the source's new description both hold.
  expect(await visit()).toBe(200);
  await expect(visitor.getByRole("heading", { level: 1 })).toHaveText("Corrected title");
  await expect(visitor.getByRole("article")).toContainText("Second description");
  await visitor.getByText("Changed description").click();
  await expect(visitor.locator("del")).toHaveText("First");
  expect(await visitor.content()).not.toMatch(/Misspelt|Wrong description/);

  await press("Take down");
  await page.getByLabel("Reason").fill("Personal data");
  await press("Take down");
  await expect(page.getByText("This dataset was taken down")).toBeVisible();
  expect(await visit()).toBe(410);
  await expect(visitor.getByRole("heading", { level: 1 })).toHaveText("This dataset has been withdrawn");
  expect(await visitor.content()).not.toContain("Corrected title");
  await visitor.close();
});

test("a dataset that leaves its source answers 410", async ({ page }) => {
  const packages = [..."0123456789"].map((id) => ({ id, title: `Series ${id}` }));
  const catalog = await harvestedCatalog(() => packages);
  const path = await catalog.pageOf("0");
  await catalog.publish(packages.slice(1));
  expect((await page.goto(path))!.status()).toBe(410);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This dataset has been withdrawn");
  await expectAccessible(page);
});

test("a correction from an old page keeps a colleague's, and dialogs name and cover the copies", async ({
  page,
}) => {
  const tides = {
    id: "1",
    title: "Tides",
    extras: [{ key: "identifier", value: `doi:10.1234/${randomUUID()}` }],
  };
  const catalogs = [
    await harvestedCatalog(() => [tides]),
    await harvestedCatalog(() => [tides]),
    await harvestedCatalog(() => [tides]),
  ];
  const [path, covered, spared] = await Promise.all(catalogs.map((catalog) => catalog.pageOf("1")));
  const dialog = page.getByRole("dialog");
  await signIn(page);
  await page.goto(path, { waitUntil: "networkidle" });

  await button(page, "Override fields").click();
  await dialog.getByRole("textbox", { name: "Title" }).fill("Tide tables");
  await dialog.getByLabel(`The copy in ${catalogs[2].name}`).uncheck();
  await api(`PUT ${path}/overrides`, { overrides: { rights: "For navigation only" }, copies: [] });
  await button(page, "Save overrides").click();
  await expect(dialog.getByRole("alert")).toContainText("rights: For navigation only");
  await expect(dialog.getByRole("textbox", { name: "Title" })).toHaveValue("Tide tables");
  await expectAccessible(page);
  await button(page, "Save overrides").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Tide tables");
  expect(await Promise.all([path, covered, spared].map((one) => api(`GET ${one}`)))).toMatchObject([
    { title: "Tide tables", rights: "For navigation only" },
    { title: "Tide tables" },
    { title: "Tides" },
  ]);

  await button(page, "Take down").click();
  await expect(dialog.getByLabel(`The copy in ${catalogs[1].name}`)).toBeChecked();
  await dialog.getByLabel(`The copy in ${catalogs[2].name}`).uncheck();
  await dialog.getByLabel("Reason").fill("Asked to");
  await dialog.getByRole("button", { name: "Take down" }).click();
  await expect(button(page, "Erase")).toBeVisible();
  expect(await Promise.all([covered, spared].map((one) => api(`GET ${one}`)))).toMatchObject([
    { status: "withdrawn" },
    { status: "published" },
  ]);
});
