import { expect, test } from "@playwright/test";
import { serve } from "../test/support/serve";
import { button } from "./support/locators";
import { api, expectAccessible, harvest, signIn, unique } from "./support/portal";
import { closeSurveysAfterAll, harvested } from "./support/survey-catalog";

closeSurveysAfterAll();

const file = (title: string, terms: object) => ({
  title,
  downloadURL: `https://example.org/${title}.zip`,
  ...terms,
});

const CATALOG = JSON.stringify(
  {
    dataset: [
      {
        identifier: "photos",
        title: "Aerial photos",
        accessLevel: "restricted public",
        distribution: [
          file("Previews", {
            license: "https://creativecommons.org/publicdomain/zero/1.0/",
            accessLevel: "public",
          }),
          file("Originals", {
            license: "https://creativecommons.org/licenses/by-nc-nd/4.0/",
            rights: "No resale.",
          }),
        ],
      },
      { title: "Bat roosts", description: "Where bats sleep in <b>winter</b>." },
      { identifier: "pipes", title: "Pipes of 12_ bore" },
      { identifier: "wells", title: "Wells", modified: "last Tuesday" },
    ],
  },
  null,
  2,
).replace("12_", '12"');

test("faulty records can be found from a job and a preview, and each file shows its own terms", async ({
  page,
}) => {
  const source = await serve(() => CATALOG);
  const { id } = await api("POST /repositories", {
    url: `${source.url}/data.json`,
    protocol: "dcat",
    name: unique("Survey"),
    options: { pages: false },
    review: "none",
    importTables: false,
  });
  await signIn(page);

  await page.goto(`/repositories/${id}`);
  await button(page, "Preview").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Bat roosts" })).toContainText(
    "Record 2, line 22",
  );

  const job = await harvest(id);
  await source.close();
  await page.goto(`/jobs/${job.id}`);
  const fault = (text: string) => page.getByRole("listitem").filter({ hasText: text });
  await expect(fault("no identifier")).toContainText(/Bat roosts.*Record 2, line 22.*<b>winter<\/b>/);
  await expect(fault("not valid JSON")).toContainText(/Pipes of 12" bore.*Record 3, line 28/);
  await expect(fault("“Modified”")).toContainText("wells · Record 4, line 30");
  await expect(page.getByRole("row").filter({ hasText: "Bat roosts" })).toContainText("Record 2, line 22");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Aerial photos" }).click();
  await expect(page.getByText("Licence differs by file")).toBeVisible();
  await expect(page.getByText("Restricted access")).toBeVisible();
  await expect(fault("Previews")).toContainText(/Licence: CC0 1.0.*Access: Public/);
  await expect(fault("Originals")).toContainText(/Licence: CC BY-NC-ND 4.0.*Rights: No resale./);
  await expectAccessible(page);
});

test("a record with no title does not freeze when the others were last harvested", async ({ page }) => {
  const { source, id, having } = await harvested(1, { approved: true });
  const [dataset] = (await having("published")).items;
  source.records.push({ identifier: "untitled", title: "", description: "" });
  for (let run = 0; run < 2; run++) {
    const job = await harvest(id, "regular");
    expect(job).toMatchObject({ status: "partial", counts: { failed: 1 } });
    await page.goto(`/datasets/${dataset.id}`);
    const shown = await page.locator('dt:text("Last harvested") + dd time').getAttribute("datetime");
    expect(Date.parse(shown)).toBeGreaterThanOrEqual(Date.parse(job.queuedAt));
  }
});
