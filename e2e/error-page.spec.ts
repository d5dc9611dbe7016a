import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import Database from "better-sqlite3";
import { cliJson, startPortal } from "../test/support/cli";
import { ADMIN, expectAccessible, signIn } from "./support/portal";

test("a page that fails shows a reference, under which the log holds the cause", async ({ page }) => {
  const folder = test.info().outputPath("data");
  const env = { HARVEST_DATA_DIR: folder };
  await cliJson(["user", "add", ADMIN.email, "--role", "admin", "--password-stdin"], env, ADMIN.password);
  const portal = await startPortal(env, ["serve", "--no-worker"]);
  try {
    await signIn(page, ADMIN, portal.url);
    const file = readdirSync(folder).find((name) => /\.(db|sqlite)$/.test(name))!;
    new Database(join(folder, file)).exec(`ALTER TABLE "Job" RENAME TO "Lost"`).close();

    await page.goto(`${portal.url}/jobs/any`);
    const reference = /reference (\w+)/.exec(await page.getByText("give an administrator").innerText())![1]!;
    await expect
      .poll(() => portal.stderr.split("\n").find((line) => line.includes(reference)))
      .toContain("Job");
    await expectAccessible(page);
  } finally {
    await portal.stop();
  }
});
