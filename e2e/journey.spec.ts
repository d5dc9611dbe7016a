import { expect, test, type Page } from "@playwright/test";
import { serve } from "../test/support/serve";
import { button, statusOf } from "./support/locators";
import { createPublisher, signIn, unique } from "./support/portal";

const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

test("from a publisher's URL to a visitor's rows, then history, delete and restore", async ({
  page: visitor,
  browser,
}) => {
  const [name, title] = [unique("River authority"), unique("Gauge readings")];
  const source = await serve((url) =>
    url.pathname === "/levels.csv"
      ? "Station;Day;Level\nMill Bridge;31/01/2024;1,25\nWeir Lane;01/02/2024;0,8\n"
      : {
          dataset: [
            {
              identifier: "levels",
              title,
              description: "Daily river levels.",
              distribution: [{ downloadURL: `${url.origin}/levels.csv`, mediaType: "text/csv" }],
            },
          ],
        },
  );
  const [publisher, admin] = [await browser.newPage(), await browser.newPage()];
  const search = async () => {
    await visitor.goto("/");
    await visitor.getByRole("searchbox").first().fill(title);
    await visitor.keyboard.press("Enter");
    await visitor.waitForURL(/q=Gauge/);
  };

  await test.step("a publisher registers", async () => {
    await signIn(publisher, await createPublisher());
    await publisher.goto("/repositories/new");
    await publisher.getByLabel("URL", { exact: true }).fill(`${source.url}/data.json`);
    await publisher.keyboard.press("Enter");
    await expect(publisher.getByLabel("Protocol", { exact: true })).toHaveValue("dcat");
    await publisher.getByLabel("Name", { exact: true }).fill(name);
    await publisher.getByLabel("Frequency").selectOption("Once a day");
    await button(publisher, "Register").click();
    await expect(statusOf(publisher)).toHaveText("Awaiting review");
  });
  const repositoryUrl = publisher.url();
  const repositoryId = new URL(repositoryUrl).pathname.split("/").at(-1);

  await test.step("an administrator queues it, and the job ends by itself", async () => {
    await signIn(admin);
    await admin.goto(repositoryUrl);
    await button(admin, "Queue for Harvest").click();
    await expect(statusOf(admin)).toHaveText("Healthy");
  });

  await test.step("the dataset is invisible until it is approved", async () => {
    await search();
    await expect(link(visitor, title)).toHaveCount(0);
    await admin.goto(`/approvals?tab=new&repositoryId=${repositoryId}`);
    await expect(admin.getByRole("region", { name: "Details" })).toContainText("Daily river levels.");
    await admin.keyboard.press("a");
    await expect(admin.getByRole("status", { name: "Last decision" })).toContainText("Approved 1 dataset.");
  });

  await test.step("a visitor finds it and sees its rows", async () => {
    await search();
    await link(visitor, title).click();
    await expect(visitor.getByRole("heading", { name: title, level: 1 })).toBeVisible();
    await expect(async () => {
      await visitor.reload();
      await expect(visitor.getByRole("row", { name: /Mill Bridge/ })).toContainText("2024-01-31", {
        timeout: 3000,
      });
    }).toPass();
  });
  const datasetUrl = visitor.url();

  await test.step("history shows the run, and restores the repository once it is deleted", async () => {
    await admin.goto(repositoryUrl);
    await button(admin, `Actions for ${name}`).click();
    await admin.getByRole("menuitem", { name: "Delete" }).click();
    await admin.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(admin.getByRole("dialog")).toBeHidden();
    expect((await visitor.goto(datasetUrl))?.status()).toBe(200);

    await admin.goto("/history");
    const run = admin.getByRole("row").filter({ hasText: name });
    await expect(run).toContainText(/Deleted.*Succeeded.*1 added/);
    await run.getByRole("button", { name: "Restore" }).click();
    await expect(run).not.toContainText("Deleted");

    await publisher.reload();
    await expect(statusOf(publisher)).toHaveText("Healthy");
    expect((await visitor.goto(datasetUrl))?.status()).toBe(200);
  });

  await Promise.all([publisher.close(), admin.close(), source.close()]);
});
