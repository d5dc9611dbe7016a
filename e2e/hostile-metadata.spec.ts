import { expect, type Page, test } from "@playwright/test";
import { closeCatalogsAfterAll, harvestedCatalog } from "./support/harvested-catalog";
import { api, signIn } from "./support/portal";

closeCatalogsAfterAll();

// The policy would hide a fault in the pages themselves, so they must be harmless without it.
test.use({ bypassCSP: true });

const RUN = "window.planted=1";
const MARKUP = `"'></script></title><script>${RUN}</script><img data-planted src=x onerror="${RUN}"><svg data-planted onload="${RUN}">`;
const LINK = `javascript:${RUN}`;
const RICH = `${MARKUP}\n\n[a](${LINK}) <a href="${LINK}">b</a> <iframe data-planted src="${LINK}"></iframe>`;

const inEvery = (names: string, value: string) =>
  Object.fromEntries(names.split(" ").map((name) => [name, value]));

function hostilePackage(edition: string) {
  const text = `${edition} ${MARKUP}`;
  return {
    id: MARKUP.replaceAll('"', ""),
    ...inEvery("name title author maintainer version license_id license_title rights frequency", text),
    ...inEvery("language spatial_text identifier theme author_email maintainer_email", text),
    ...inEvery("url license_url uri publisher_url contact_uri", LINK),
    doi: `10.5555/"><img/data-planted/src=x/onerror=${RUN}>`,
    notes: `${edition} ${RICH}`,
    title_translated: { fr: `fr ${text}` },
    organization: { name: text, title: text },
    tags: [{ name: text }],
    groups: [{ title: text }],
    extras: [{ key: text, value: text }],
    resources: [LINK, `https://files.example.org/${MARKUP}`].map((url) => ({
      ...inEvery("name format mimetype", text),
      ...inEvery("url access_url describedBy", url),
      description: RICH,
    })),
  };
}

async function expectHarmless(page: Page) {
  await expect(page.locator("body")).toContainText(`<script>${RUN}</script>`);
  await expect(page.locator("[data-planted], [onerror], [onload], [href^='javascript:' i]")).toHaveCount(0);
  expect(await page.evaluate(() => "planted" in window)).toBe(false);
}

test("markup, scripts and javascript: links in every harvested field stay text", async ({ page }) => {
  const catalog = await harvestedCatalog(() => [hostilePackage("First")]);
  await catalog.publish([hostilePackage("Second")]);
  const path = await catalog.pageOf(hostilePackage("").id);

  const response = await page.goto(
    `/?${new URLSearchParams({ repository: catalog.id, q: MARKUP, keyword: `Second ${MARKUP}` })}`,
  );
  expect(response!.headers()["content-security-policy"]).toMatch(/script-src[^;]*'nonce-/);
  await expect(page.getByRole("list", { name: "Results" })).toBeVisible();
  await expectHarmless(page);

  await page.goto(`${path}?lang=fr`);
  await page.getByText("More fields from the source").click();
  await page.getByText(/^Changed title/).click();
  await expect(page.locator("ins").first()).toBeVisible();
  await expectHarmless(page);

  await page.getByRole("link", { name: "Original record" }).click();
  await page.waitForURL(/original$/);
  await expectHarmless(page);

  await signIn(page);
  await page.goto(path);
  await page.getByRole("button", { name: "Override fields" }).click();
  await expect(page.getByRole("textbox", { name: "Title" })).toHaveValue(/<script>/);
  await expectHarmless(page);
});

test("they stay text on the staff's pages too", async ({ page }) => {
  const catalog = await harvestedCatalog(() => [hostilePackage("First")], { review: "all" });
  await api(`PATCH /repositories/${catalog.id}`, { name: `Catalog ${MARKUP}` });
  await signIn(page);
  async function visit(path: string, edition = "") {
    await page.goto(path);
    await expect(page.locator("main")).toContainText(`${edition} ${MARKUP}`);
    await expectHarmless(page);
  }

  await visit(`/approvals?tab=new&repositoryId=${catalog.id}`, "First");
  await api("POST /datasets/approve", { repositoryId: catalog.id, reason: MARKUP });
  const table = {
    id: "table",
    title: `Table ${MARKUP}`,
    resources: [{ name: `File ${MARKUP}`, format: "CSV", url: `https://files.example.org/${MARKUP}` }],
  };
  await catalog.publish([hostilePackage("Second"), table]);
  await visit(`/approvals?tab=changed&repositoryId=${catalog.id}`, "Second");
  await api("POST /datasets/approve", { repositoryId: catalog.id });

  const [job] = (await api(`GET /jobs?repositoryId=${catalog.id}`)).items;
  await visit(`/jobs/${job.id}`, "Second");
  await page.getByText(/^Changed: Title/).click();
  await expectHarmless(page);

  await visit(`/repositories/${catalog.id}?tab=datasets`, "Second");
  await visit("/repositories?q=script", "Catalog");
  await visit(`/history?repositoryId=${catalog.id}`, "Catalog");
  await visit("/admin/audit");
  await expect.poll(async () => (await api(`GET /tables?repositoryId=${catalog.id}`)).total).toBe(1);
  await visit(`/datastore/status?repositoryId=${catalog.id}`, "File");
});
