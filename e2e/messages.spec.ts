import { expect, test } from "@playwright/test";
import { signIn } from "./support/portal";

test("a visitor is sent none of the staff's words, yet has them on a staff page after signing in from another tab", async ({
  page,
  context,
  request,
}) => {
  const html = await (await request.get("/login")).text();
  expect(html).toContain("Send me a link");
  expect(html).not.toMatch(/Find a repository|Sign out/);

  await page.goto("/login/forgot");
  await signIn(await context.newPage());
  // The link leads on to the repositories without loading the page afresh.
  await page.getByRole("link", { name: "Back to sign-in" }).click();
  await expect(page.getByRole("searchbox", { name: "Find a repository" })).toBeVisible();
});
