import { expect, test, type Page } from "@playwright/test";
import { serve } from "../test/support/serve";
import { api, createOrganisation, createPublisher, expectAccessible, signIn, unique } from "./support/portal";

const WINDOWS_1252 = Buffer.from("Café;Opened;Seats\nZoë;01/02/2020;12\nAndré;03/04/2021;many\n", "latin1");

async function approve(title: string) {
  const { items } = await api("GET /submissions");
  const { id } = items.find((item: { title: string }) => item.title === title);
  await api("POST /datasets/approve", { ids: [id] });
  return id as string;
}

async function openStatus(page: Page, datasetId: string, files: number) {
  await expect.poll(async () => (await api(`GET /tables?datasetId=${datasetId}`)).total).toBe(files);
  await page.goto(`/datastore/status?datasetId=${datasetId}`);
}

test("a publisher uploads a file, chooses its encoding and describes its columns", async ({
  page,
  request,
}) => {
  const title = unique("Cafés");
  await signIn(page, await createPublisher());
  await page.goto("/datasets/new");
  await expect(page.getByLabel("Organisation")).toHaveValue(/./);
  await expectAccessible(page);
  await page.getByLabel("Title", { exact: true }).fill(title);

  const file = page.getByLabel("File", { exact: true });
  await file.setInputFiles({
    name: "cafes.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("<html><body>Sign in"),
  });
  await page.getByRole("button", { name: "Submit for approval" }).click();
  await expect(page.getByText("The file is an HTML page, not CSV.")).toBeVisible();
  await file.setInputFiles({ name: "cafes.csv", mimeType: "text/csv", buffer: WINDOWS_1252 });
  await page.getByRole("button", { name: "Submit for approval" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: title })).toContainText("Awaiting review");

  await openStatus(page, await approve(title), 1);
  await expect(page.getByText("Line 1 is not valid UTF-8 text")).toBeVisible();
  await expectAccessible(page);
  await page
    .getByRole("listitem")
    .filter({ hasText: "Café;Opened" })
    .getByRole("button", { name: "Use windows-1252" })
    .click();
  await expect(page.getByRole("button", { name: "Ready 1" })).toBeVisible();

  await page.getByRole("link", { name: "cafes.csv" }).click();
  const opened = page.getByRole("group", { name: "opened" });
  await expect(opened).toContainText("no value shows whether the day or the month comes first");
  await opened.getByLabel("Type").selectOption("date");
  await opened.getByLabel("Format").fill("%d/%m/%Y");
  await page.getByRole("group", { name: "seats" }).getByLabel("Type").selectOption("integer");
  await page.getByRole("button", { name: "Save and apply" }).click();
  await expect(page.getByText("row 2 “many”")).toBeVisible();
  await expectAccessible(page);

  const tableId = page.url().split("/").at(-1);
  const reply = await request.get(`/api/3/action/datastore_search?resource_id=${tableId}`);
  expect((await reply.json()).result.records[0]).toMatchObject({
    Café: "Zoë",
    Opened: "2020-02-01",
    Seats: "12",
  });
});

test("one choice mends many files, rejected rows download, and a dropped table comes back", async ({
  page,
}) => {
  const server = await serve((url) =>
    url.pathname === "/ragged.csv" ? "a,b\n1,2\n3,4,5\n6,7\n" : WINDOWS_1252,
  );
  const title = unique("Wards");
  const organisationId = await createOrganisation();
  const files = ["north", "south", "ragged"].map((name) => ({ url: `${server.url}/${name}.csv` }));
  await api("POST /datasets", { organisationId, title, files });
  await signIn(page);
  await openStatus(page, await approve(title), 3);
  await expect(page.getByRole("button", { name: "Failed 2" })).toBeVisible();

  await page.getByLabel("Use my choice for all 2 such files").first().check();
  await page.getByRole("button", { name: "Use windows-1252" }).first().click();
  await expect(page.getByRole("button", { name: "Ready 3" })).toBeVisible();

  const link = await page.getByRole("link", { name: "Download with line numbers" }).getAttribute("href");
  expect(await (await page.request.get(link!)).text()).toContain('3,3 cells under 2 headers,"3,4,5"');

  await page.getByRole("button", { name: "More actions for ragged.csv" }).click();
  await page.getByRole("menuitem", { name: "Drop the table" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Drop the table" }).click();
  await page.getByRole("button", { name: "Dropped 1" }).click();
  await expect(page.getByRole("button", { name: "Re-import" })).toHaveCount(1);
  await page.getByRole("button", { name: "Re-import" }).click();
  await expect(page.getByRole("button", { name: "Ready 3" })).toBeVisible();
  await server.close();
});

/** Publishes one file that the test can change, and opens its table's page. */
async function openTable(page: Page, content: string) {
  const source: { content?: string } = { content };
  const server = await serve((_url, response) => source.content ?? response.writeHead(404).end());
  const title = unique("Road works");
  const files = [{ url: `${server.url}/works.csv` }];
  await api("POST /datasets", { organisationId: await createOrganisation(), title, files });
  const datasetId = await approve(title);
  await signIn(page);
  await openStatus(page, datasetId, 1);
  await expect(page.getByRole("button", { name: "Ready 1" })).toBeVisible();
  await page.getByRole("link", { name: "works.csv" }).click();
  await page.waitForURL(/status\/./);
  return { source, server, datasetId, id: page.url().split("/").at(-1) };
}

const WORKS = `road,days\n${Array.from({ length: 50 }, (_, n) => `A${n},${n < 8 ? "" : n}`).join("\n")}`;

test("a dead link and a shrunken file both keep the table, until its publisher accepts", async ({ page }) => {
  const { source, server, datasetId, id } = await openTable(page, WORKS);
  const dialog = page.getByRole("dialog");
  source.content = undefined;
  await page.getByRole("button", { name: "Re-import" }).click();
  await expect(page.getByText(/The table from .* is kept/)).toBeVisible();
  await expect(page.getByText("Imported 50 rows.")).toHaveCount(1);
  await page.getByRole("button", { name: "More actions for works.csv" }).click();
  await page.getByRole("menuitem", { name: "Drop the table" }).click();
  await expect(dialog).toContainText(/last copy of these rows.*404/);
  await dialog.getByRole("button", { name: "Cancel" }).click();

  source.content = "road,days\nA1,3\n";
  await page.getByRole("button", { name: "Re-import" }).click();
  await expect(
    page.getByText("The new file has 1 row, where the table has 50.", { exact: true }),
  ).toBeVisible();
  await page.goto(`/datasets/${datasetId}?show=chart&by=days`);
  await expect(page.getByText("These rows are out of date")).toBeVisible();
  await expect(page.getByRole("figure").locator("svg").getByText("(empty)")).toBeVisible();
  await page.goto(`/datasets/${datasetId}?show=summary`);
  await page.getByRole("button", { name: "(empty): 8 rows" }).click();
  await expect(page.getByRole("heading", { name: "8 of 50 rows where days is empty" })).toBeVisible();

  await openStatus(page, datasetId, 1);
  await page.getByRole("button", { name: "Held 1" }).click();
  await page.getByRole("button", { name: "Review the new version" }).click();
  await expectAccessible(page);
  source.content = "road,days\nA1,3\nA2,4\n";
  await api("POST /tables/reimport", { ids: [id] });
  await expect.poll(async () => (await api(`GET /tables/${id}`)).held.rows).toBe(2);
  await dialog.getByRole("button", { name: "Accept it" }).click();
  await expect(dialog.getByRole("alert")).toContainText("2 rows under road, days");
  await dialog.getByRole("button", { name: "Accept it" }).click();
  await expect(page.getByRole("button", { name: "Ready 1" })).toBeVisible();
  expect(await api(`GET /tables/${id}/rows`)).toMatchObject({ total: 2, outdated: false });
  await server.close();
});

test("a colleague's dictionary, reading choice and dataset edit survive an old page", async ({ page }) => {
  const { server, datasetId, id } = await openTable(page, WORKS);
  const save = page.getByRole("button", { name: "Save and apply" });
  await page.getByRole("group", { name: "road" }).getByLabel("Title").fill("Mine");
  await api(`PUT /tables/${id}/dictionary`, { dictionary: { fields: [{ name: "days", title: "Theirs" }] } });
  await save.click();
  await expect(page.locator("#dictionary").getByRole("alert")).toContainText("days: Theirs");
  await save.click();
  await expect(page.getByText("Saved the dictionary.")).toBeVisible();
  expect((await api(`GET /tables/${id}/dictionary`)).dictionary.fields).toMatchObject([
    { title: "Mine" },
    { title: "Theirs" },
  ]);

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "More actions for works.csv" }).click();
  await page.getByRole("menuitem", { name: "Choose how to read it" }).click();
  await dialog.getByLabel("Header row").fill("1");
  await api("POST /tables/reading", { ids: [id], choices: { encoding: "windows-1250" } });
  await page.context().setOffline(true);
  await dialog.getByRole("button", { name: "Save and import" }).click();
  await expect(dialog.getByRole("alert")).toContainText("cannot be reached");
  await page.context().setOffline(false);
  await dialog.getByRole("button", { name: "Save and import" }).click();
  await expect(dialog.getByRole("alert")).toContainText("windows-1250");
  await dialog.getByRole("button", { name: "Save and import" }).click();
  await expect(dialog).toBeHidden();
  expect((await api(`GET /tables/${id}`)).choices).toEqual({ encoding: "windows-1250", headerRow: 1 });

  await page.goto(`/datasets/new?edit=${datasetId}`);
  await page.getByLabel("Keywords").fill("roads");
  const files = [{ url: `${server.url}/works.csv` }];
  await api(`PUT /datasets/${datasetId}`, { title: "Their title", files });
  await page.getByRole("button", { name: "Submit for approval" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "Their title" })).toBeVisible();
  await page.getByRole("button", { name: "Submit for approval" }).click();
  await page.waitForURL("/datastore/status");
  const { document } = await api(`GET /review/datasets/${datasetId}`);
  expect(document).toMatchObject({ title: "Their title", keywords: ["roads"] });
  await server.close();
});

test("a hand-made dataset's public page follows its organisation's new name", async ({ page }) => {
  const [organisationId, title, name] = [
    await createOrganisation(),
    unique("Benches"),
    unique("Parks office"),
  ];
  await api("POST /datasets", { organisationId, title, files: [{ url: "http://127.0.0.1:9/benches.csv" }] });
  const datasetId = await approve(title);
  const old = await api(`GET /organisations/${organisationId}`);
  await api(`PATCH /organisations/${organisationId}`, { name });

  for (const path of [`/datasets/${datasetId}`, `/?q=${title}`]) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(name);
    await expect(page.getByRole("main")).not.toContainText(old.name);
  }
});

test("Submit makes one dataset, after a lost reply and a double click", async ({ page }) => {
  const title = unique("Benches");
  await signIn(page, await createPublisher());
  await page.goto("/datasets/new");
  await expect(page.getByLabel("Organisation")).toHaveValue(/./);
  await page.getByLabel("Title", { exact: true }).fill(title);
  const buffer = Buffer.from("park\nNorth\n");
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await page.route("**/api/v1/datasets", (route) => route.fetch().then(() => route.abort()), { times: 1 });

  const submit = page.getByRole("button", { name: "Submit for approval" });
  await submit.click();
  await expect(page.getByText("The portal cannot be reached.")).toBeVisible();
  await submit.dblclick();
  await page.waitForURL("/datastore/status");
  await expect(page.getByRole("listitem").filter({ hasText: title })).toHaveCount(1);
});
