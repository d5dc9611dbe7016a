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
