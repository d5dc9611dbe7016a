import { describe, expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { detectProtocol } from "@/lib/repositories/detection/detect-protocol";
import { encrypt } from "@/lib/secrets";
import { type MockOptions, type MockProtocol, startSource } from "@/test/sources/source";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository } from "@/test/support/fixtures";
import { serveDocuments, serveInTest } from "@/test/support/serve-in-test";
import { previewSource } from "./preview-source";

useDatabase();

const detect = (url: string) => detectProtocol(COMMAND_LINE, { url });
const preview = (url: string, protocol: string, rest = {}) =>
  previewSource(COMMAND_LINE, { url, protocol, options: {}, ...rest });

async function start(protocol: string | MockProtocol, options: MockOptions = { count: 3 }) {
  const source = await startSource(protocol, options);
  onTestFinished(source.close);
  return source;
}

/** One host that offers several protocols, each at its mock's own path. */
async function hostOf(...ids: string[]) {
  const mocks: MockProtocol[] = await Promise.all(
    ids.map(async (id) => (await import(`../../../test/sources/${id}.ts`)).default),
  );
  return start({
    path: "",
    handler: (catalog) => (url, response, request) => {
      const mock = mocks.find(({ path }) => url.pathname.startsWith(path));
      return mock ? mock.handler(catalog)(url, response, request) : "<html><title>Home</title></html>";
    },
  });
}

describe("detection", () => {
  test.each(["stac", "ogc-api", "sensorthings", "arcgis"])(
    "finds %s from the home page",
    async (protocol) => {
      const source = await start(protocol);
      expect((await detect(source.origin)).candidates[0]).toMatchObject({ protocol, url: source.url });
    },
  );

  test.each([
    ["stac", "/collections/record-000001/items?limit=5"],
    ["ogc-api", "/collections?f=html"],
    ["sensorthings", "/Things(1)/Datastreams?$top=3"],
    ["arcgis", "/?f=pjson"],
    ["ows", "?SERVICE=WMS&REQUEST=GetCapabilities&VERSION=1.3.0"],
  ])("finds %s from a URL that goes on with %s", async (protocol, rest) => {
    const source = await start(protocol);
    expect((await detect(source.url + rest)).candidates[0]).toMatchObject({ protocol, url: source.url });
  });

  test("prefers what was pasted, but a catalog to a map server", async () => {
    const { origin } = await hostOf("ows", "stac", "arcgis");
    expect((await detect(`${origin}/arcgis/rest/services`)).candidates[0]?.protocol).toBe("arcgis");

    const { path } = (await import("@/test/sources/ows")).default;
    const { candidates } = await detect(origin + path);
    expect(candidates[0]?.protocol).toBe("stac");
    expect(candidates.find(({ protocol }) => protocol === "ows")?.note).toContain("STAC catalog");
  });

  test("suggests an ArcGIS Hub site's DCAT feed", async () => {
    const { url } = await serveDocuments({
      "/": "<html><title>Hub</title></html>",
      "/api/feed/dcat-us/1.1.json": {
        conformsTo: "https://project-open-data.cio.gov/v1.1/schema",
        dataset: [{ identifier: "a", title: "Parks" }],
      },
    });
    expect((await detect(url)).candidates[0]).toMatchObject({
      protocol: "dcat",
      note: expect.stringContaining("Hub"),
    });
  });

  test("follows a home page into its application, and does not wait for paths that hang", async () => {
    const { url } = await serveInTest(({ pathname }, response) => {
      if (pathname === "/") return response.writeHead(302, { location: "/imagery/index.html" }).end();
      if (pathname === "/imagery/index.html") return "<html><title>Imagery</title></html>";
      return pathname === "/imagery" ? { stac_version: "1.0.0", id: "imagery" } : undefined;
    });
    expect((await detect(url)).candidates[0]).toMatchObject({ protocol: "stac", url: `${url}/imagery` });
  });

  test("falls back to http even when the home page is slow", async () => {
    const { url } = await serveInTest(({ pathname }, response) => {
      if (pathname === "/stac") return { stac_version: "1.0.0" };
      return pathname === "/" ? undefined : response.writeHead(404).end();
    });
    expect((await detect(url.replace("http://", ""))).candidates[0]?.url).toBe(`${url}/stac`);
  });

  test("uses a pasted key, and gives it back nowhere", async () => {
    const { url } = await serveDocuments({
      "/": ({ searchParams }: URL) =>
        searchParams.get("api_key") === "hush" ? { stac_version: "1.0.0" } : 401,
    });
    const found = await detect(`${url}/?api_key=hush`);
    expect(found.candidates[0]?.protocol).toBe("stac");
    expect(JSON.stringify(found)).not.toContain("hush");
    expect((await detect(url)).problem).toContain("401");
  });

  test("says why it found nothing", async () => {
    const { url } = await serveInTest(() => "<html><title>Every path gives this page</title></html>");
    expect(await detect(url)).toMatchObject({
      candidates: [],
      problem: expect.stringContaining("No catalog"),
    });
    expect((await detect("catalog.example.org")).problem).toContain("HARVEST_OFFLINE");
    await expect(detect("not a url")).rejects.toThrow("web address");
  });

  test("is rationed for each user", async () => {
    const [eager, other] = [await createCaller("publisher"), await createCaller("publisher")];
    const status = async (caller: typeof eager) =>
      (await api(caller, "POST /discovery/detect", { url: "catalog.example.org" })).status;
    for (let count = 0; count < 30; count++) expect(await status(eager)).toBe(200);
    expect([await status(eager), await status(other)]).toEqual([429, 200]);
  });
});

describe("a preview", () => {
  test("shows the first 20 and the total, reads little more, and saves nothing", async () => {
    const source = await start("stac", { count: 5000 });
    const result = await preview(source.url, "stac");
    expect(result).toMatchObject({ read: 20, total: 5000, complete: false });
    expect(result.datasets[0]?.document.title).toBe(source.records[0]!.title);
    expect(source.requests.length).toBeLessThanOrEqual(3);
    expect([await db.dataset.count(), await db.repository.count()]).toEqual([0, 0]);
  });

  test("counts the reasons why there are no datasets", async () => {
    const services = ["a", "b"].map((name) => ({ name, type: "GPServer" }));
    const { url } = await serveDocuments({ "/rest/services": { services } });
    expect(await preview(`${url}/rest/services`, "arcgis")).toMatchObject({
      datasets: [],
      skipped: [{ reason: expect.stringContaining("GPServer"), count: 2 }],
      total: 2,
      complete: true,
    });
  });

  test("keeps what it read before the source failed", async () => {
    const source = await start("stac", { count: 30, pageSize: 5 });
    source.failFrom(source.records[12]!.id, 403);
    expect(await preview(source.url, "stac")).toMatchObject({ read: 10, problem: { remedy: "settings" } });
  });

  test("sends a repository's stored credentials to its own origin only", async () => {
    const echo = () =>
      serveInTest((_, __, { headers }) => ({ collections: [{ id: headers.authorization ?? "none" }] }));
    const [home, elsewhere] = [await echo(), await echo()];
    const credentials = encrypt(JSON.stringify([{ type: "bearer", token: "hush" }]));
    const { id: repositoryId } = await createRepository({ url: home.url, credentials });

    expect((await preview(home.url, "stac", { repositoryId })).datasets[0]?.remoteId).toBe("Bearer hush");
    expect((await preview(elsewhere.url, "stac", { repositoryId })).datasets[0]?.remoteId).toBe("none");
  });
});
