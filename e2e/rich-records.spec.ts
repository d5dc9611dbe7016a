import { expect, test } from "@playwright/test";
import { RICH_DATASET, RICH_SERIES, RICH_SERVICE } from "../test/sources/rich-iso";
import { indexPage } from "../test/sources/waf";
import { serve } from "../test/support/serve";
import { button } from "./support/locators";
import { api, createOrganisation, expectAccessible, harvest, signIn, unique } from "./support/portal";

const FILES: Record<string, string> = {
  "dataset.xml": RICH_DATASET,
  "series.xml": RICH_SERIES,
  "service.xml": RICH_SERVICE,
};

/** A web folder with a series, one of its members, and a service that serves that one. */
async function harvestedFolder(review: string) {
  const folder = await serve(
    ({ pathname }) => FILES[pathname.slice(1)] ?? indexPage(Object.keys(FILES).map((name) => [name])),
  );
  const { id } = await api("POST /repositories", {
    url: `${folder.url}/`,
    protocol: "waf",
    name: unique("Land Office"),
    frequency: "once",
    review,
    organisationId: await createOrganisation(),
  });
  await harvest(id).finally(folder.close);
  const { items } = await api(`GET /review/datasets?repositoryId=${id}`);
  const idOf = (remoteId: string) =>
    items.find((item: { remoteId: string }) => item.remoteId === remoteId).id;
  return { id, dataset: idOf("parcels-2024"), series: idOf("parcels"), service: idOf("parcel-maps") };
}

test("a visitor goes from a series to its member and on to the service, and nothing is fetched from elsewhere", async ({
  page,
  baseURL,
}) => {
  const { series, dataset } = await harvestedFolder("none");
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  const article = page.getByRole("article");
  const link = (name: string) => article.getByRole("link", { name, exact: true }).first();
  const markup = async () =>
    JSON.parse((await page.locator("script[type='application/ld+json']").textContent())!);

  await page.goto(`/datasets/${series}`);
  await expect(article).toContainText("Dataset series");
  await expect(article).toContainText("In this series (1)");
  await link("Field parcels 2024").click();

  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Field parcels 2024");
  for (const words of [
    "High-value dataset",
    "Licence: CC BY 4.0",
    "Traced from <b>aerial</b> photographs.",
    "Parcel model 2 Does not conform",
    "1:5,000 · 0.5 m",
    "EPSG:25832",
    "Map WorksProcessor",
    "Served by (1)",
  ])
    await expect(article).toContainText(words);
  await expect(link("Overview map")).toHaveAttribute("href", "https://example.org/parcels.png");
  await expect(link("Survey lead")).toHaveAttribute("href", /orcid\.org/);
  await expect(link("Field parcels")).toHaveAttribute("href", `/datasets/${series}`);
  await expectAccessible(page);
  expect(await markup()).toMatchObject({
    creator: [{ "@type": "Person", affiliation: { name: "Field Survey" } }],
    thumbnailUrl: ["https://example.org/parcels.png"],
  });

  await link("Parcel maps").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Parcel maps");
  await expect(link("https://example.org/wms")).toBeVisible();
  await expect(link("Field parcels 2024")).toHaveAttribute("href", `/datasets/${dataset}`);
  await expect(link("Hedges")).toHaveAttribute("href", "https://registry.example.org/id/0");
  await expect(article).toContainText("javascript:alert(1)");
  await expect(article.locator("a[href^=javascript]")).toHaveCount(0);
  await expectAccessible(page);
  expect(await markup()).toMatchObject({ "@type": "WebAPI", serviceType: "view" });
  expect(requested.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
});

test("a visitor narrows a search by kind, language, theme and high value", async ({ page }) => {
  const { id } = await harvestedFolder("none");
  const titles = page.getByRole("list", { name: "Results" }).getByRole("heading");
  const option = (name: string) => page.getByRole("checkbox", { name, exact: true });

  for (const [name, parameter, found] of [
    ["Series 1", "kind=series", "Field parcels"],
    ["Service 1", "kind=service", "Parcel maps"],
    ["Land cover (INSPIRE) 1", "theme=", "Field parcels 2024"],
    ["Environment 1", "theme=", "Field parcels 2024"],
    ["High-value dataset 1", "hvd=true", "Field parcels 2024"],
  ] as const) {
    await page.goto(`/?repository=${id}`);
    await option(name).first().check();
    await expect(titles).toHaveText([found]);
    expect(page.url()).toContain(parameter);
  }
  await option("English 1").check();
  await expect(page).toHaveURL(/hvd=true.*language=en|language=en.*hvd=true/);
  await expect(titles).toHaveText(["Field parcels 2024"]);
  await expectAccessible(page);

  await page.goto(`/?repository=${id}&language=de`);
  await expect(titles).toHaveCount(0);
});

test("a reviewer reads the new fields, a curator hides some, and a pending neighbour stays unseen", async ({
  page,
  browser,
}) => {
  const { id, dataset } = await harvestedFolder("all");
  await signIn(page);
  await page.goto(`/approvals?repositoryId=${id}&q=2024`);

  await page.getByText("Its other fields").click();
  await expect(page.getByText("email: works@example.org")).toBeVisible();

  await api("POST /datasets/approve", { ids: [dataset] });
  await page.goto(`/datasets/${dataset}`);
  await button(page, "Override fields").click();
  const dialog = page.getByRole("dialog");
  for (const name of ["Contributors", "Thumbnails"]) await dialog.getByRole("checkbox", { name }).check();
  await dialog.getByRole("textbox", { name: "Lineage" }).fill("");
  await expectAccessible(page);
  await button(page, "Save overrides").click();
  await expect(page.locator("del").first()).toBeVisible();

  const visitor = await browser.newPage();
  await visitor.goto(`/datasets/${dataset}`);
  await expect(visitor.getByRole("article")).toContainText("In the series");
  expect(await visitor.content()).not.toMatch(
    /Map Works|parcels\.png|aerial|Parcel maps|Field parcels(?! 2024)/,
  );
  await visitor.close();
});
