import { beforeAll, expect, it } from "vitest";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { siteSettings } from "./settings";

useDatabase();

let admin: Caller;
beforeAll(async () => {
  admin = await createCaller("admin");
});

const audit = async (query: string) => (await api(admin, `GET /audit?${query}`)).body;

it("keeps both of two changes made at once, and logs only real ones", async () => {
  await Promise.all([
    api(admin, "PATCH /site/settings", { name: "100% Open" }),
    api(admin, "PATCH /site/settings", { lockedFields: ["title"] }),
  ]);
  await api(admin, "PATCH /site/settings", { name: "100% Open" });
  expect(await siteSettings()).toMatchObject({ name: "100% Open", lockedFields: ["title"] });
  expect(await audit("subjectType=settings")).toMatchObject({
    total: 2,
    subjectTypes: ["settings", "token", "user"],
  });
  expect((await audit("q=SETTINGS: name")).items).toMatchObject([
    { actorName: admin.email, details: { name: { from: "Harvest Manager", to: "100% Open" } } },
  ]);
});

it("filters the audit log by day, and takes wildcards as text", async () => {
  const { total, items } = await audit("");
  const [last, first] = [items[0].at.slice(0, 10), items.at(-1).at.slice(0, 10)];
  expect((await audit(`from=${first}&to=${last}`)).total).toBe(total);
  for (const query of ["to=2001-01-01", "from=2999-01-01", "q=%25", "q=_", "actorId=nobody"])
    expect((await audit(query)).total, query).toBe(0);
});

it("refuses a legal link that would run a script", async () => {
  const { body } = await api(admin, "PATCH /site/settings", {
    legalLinks: [{ label: "Privacy", url: "javascript:alert(1)" }],
  });
  expect(body.errors).toMatchObject([{ field: "legalLinks.0.url" }]);
});

it("takes only a small image as the logo, and serves it unable to run anything", async () => {
  expect((await api(admin, "PUT /site/logo", "<html></html>")).status).toBe(400);
  expect((await api(admin, "PUT /site/logo", `<svg>${" ".repeat(600_000)}</svg>`)).body.detail).toContain(
    "512 KB",
  );

  const svg =
    '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
  const { logoUrl } = (await api(admin, "PUT /site/logo", svg)).body;
  const { text, headers } = await api(null, `GET ${logoUrl.replace("/api/v1", "")}`);
  expect([text, headers.get("content-type")]).toEqual([svg, "image/svg+xml"]);
  expect(headers.get("content-security-policy")).toMatch(/default-src 'none'.*sandbox/);

  expect((await api(admin, "DELETE /site/logo")).body.logoUrl).toBeNull();
  expect((await api(null, "GET /site/logo")).status).toBe(404);
});
