import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { allHarvesters } from "@/lib/harvesters/registry";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { type MockOptions, type MockProtocol, startSource } from "@/test/sources/source";
import { catalogXml } from "@/test/sources/thredds";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { serveDocuments, serveInTest } from "@/test/support/serve-in-test";
import { detectProtocol } from "./detect-protocol";
import { PROBES_AT_ONCE } from "./probing-client";

useDatabase();

const HARVESTERS = await allHarvesters();
const detect = (url: string) => detectProtocol(COMMAND_LINE, { url });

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

  test("prefers the catalog whose page was pasted to a portal at the host's root", async () => {
    const { url } = await serveDocuments({
      "/": { stac_version: "1.0.0" },
      "/thredds/catalog/sea/catalog.xml": catalogXml(""),
    });
    const { candidates } = await detect(`${url}/thredds/catalog/sea/catalog.html`);
    expect(candidates.map(({ protocol }) => protocol)).toEqual(["thredds", "stac"]);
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

describe("a DCAT feed", () => {
  const PREFIX = "@prefix dcat: <http://www.w3.org/ns/dcat#> .";
  const ONE_DATASET = `${PREFIX} <https://example.org/a> a dcat:Dataset .`;
  const CATALOG = `${ONE_DATASET} <https://example.org> a dcat:Catalog .`;
  const page = (head = "", body = "") =>
    `<!doctype html><html><head>${head}</head><body>${body}</body></html>`;
  const alternate = (href: string) => page(`<link rel="alternate" type="text/turtle" href="${href}">`);

  test.each([
    ["udata", "/fr/datasets/parks/", "/api/1/site/catalog.rdf"],
    ["an IPT", "/ipt/resource?r=birds", "/ipt/dcat"],
    ["an IPT under another name", "/nature/resource?r=birds", "/nature/dcat"],
    ["an IPT at the root", "/", "/dcat"],
  ])("of %s is found from %s", async (_, pasted, feed) => {
    const { url } = await serveDocuments({ [pasted.split("?")[0]!]: page(), [feed]: CATALOG });
    expect((await detect(url + pasted)).candidates).toMatchObject([{ protocol: "dcat", url: url + feed }]);
  });

  test("is found by the page's link to it", async () => {
    const { url } = await serveDocuments({
      "/open/": alternate("feeds/all?a=1&amp;b=2"),
      "/open/feeds/all": CATALOG,
    });
    expect((await detect(`${url}/open/`)).candidates).toMatchObject([
      { url: `${url}/open/feeds/all?a=1&b=2` },
    ]);
  });

  test("comes before the record of the dataset whose page was pasted, linked or negotiated", async () => {
    const { url } = await serveInTest(({ pathname }, response, { headers }) => {
      if (pathname === "/dataset/a")
        return headers.accept?.includes("turtle") ? ONE_DATASET : alternate("a.ttl");
      return (
        { "/dataset/a.ttl": ONE_DATASET, "/catalog.ttl": CATALOG }[pathname] ?? response.writeHead(404).end()
      );
    });
    const [first, ...others] = (await detect(`${url}/dataset/a`)).candidates;
    expect(first?.url).toBe(`${url}/catalog.ttl`);
    expect(others.map(({ note }) => note)).toEqual(
      Array(2).fill(expect.stringContaining("only the dataset")),
    );
  });

  test("of EntryScape is the one that the address or its page names, or else each in the store", async () => {
    const store = await serveDocuments({
      "/store/search": ({ searchParams }: URL) => {
        const wanted = /context:http\\:.*\/store\/(\d+)$/.exec(searchParams.get("query")!)?.[1];
        const children = (wanted ? [wanted] : ["1", "7"]).map((contextId) => ({
          contextId,
          entryId: "3",
          metadata: {
            c: { "http://purl.org/dc/terms/title": [{ type: "literal", value: `Town ${contextId}` }] },
          },
        }));
        return { resource: { children }, results: children.length };
      },
    });
    const site = await serveDocuments({
      "/": page("", `<p data-entryscape-entrystore="${store.url}/store" data-entryscape-context="7">`),
    });
    const seventh = {
      protocol: "dcat",
      title: "Town 7",
      url: `${store.url}/store/7/metadata/3?recursive=dcat`,
    };
    expect((await detect(store.url)).candidates).toMatchObject([{ title: "Town 1" }, seventh]);
    expect((await detect(`${store.url}/catalog/7/datasets/12`)).candidates).toMatchObject([seventh]);
    expect((await detect(site.url)).candidates).toMatchObject([seventh]);
  });
});

describe("among several routes", () => {
  test.each(["/", "/catalogue/#/dataset/12", "/layers/geonode:roads"])(
    "GeoNode's CSW is recommended from %s",
    async (pasted) => {
      const [csw, maps] = [await start("csw"), await start("ows")];
      const { url } = await serveInTest(async ({ pathname, search }, response) => {
        if (pathname === "/data.json") return [{ identifier: "a", title: "Roads" }];
        const behind = { "/catalogue/csw": csw, "/geoserver/ows": maps }[pathname];
        return behind ? (await fetch(behind.url + search)).text() : response.writeHead(404).end();
      });
      const { candidates } = await detect(url + pasted);
      expect(candidates.map(({ protocol }) => protocol)).toEqual(["csw", "dcat", "ows"]);
      expect(candidates[0]?.note).toContain("usually say more than those of “DCAT and data.json”");
    },
  );

  test("a pasted endpoint comes first, and the richer one is named", async () => {
    const { origin } = await hostOf("oai-pmh", "csw");
    const { path } = (await import("@/test/sources/oai-pmh")).default;
    expect((await detect(origin + path)).candidates[0]).toMatchObject({
      protocol: "oai-pmh",
      note: expect.stringContaining("“CSW catalog” may say more"),
    });
  });

  /** These have no home page to be found from: a folder may lie anywhere. */
  const ONLY_BY_ADDRESS = ["waf"];
  const found = HARVESTERS.map(({ info }) => info.id).filter((id) => !ONLY_BY_ADDRESS.includes(id));
  test.each(found)("%s is found from its home page, and no other is taken for proven", async (protocol) => {
    const source = await start(protocol);
    const [first, ...others] = (await detect(source.origin)).candidates;
    expect(first?.protocol).toBe(protocol);
    expect(others.filter((other) => other.protocol !== protocol && other.confidence > 0.5)).toEqual([]);
  });
});

describe("politeness", () => {
  test.each([
    ["/dataset/parks", 6],
    ["/apps/maps/viewer", 11],
  ])("from %s, few probes are under way at once, in at most %i rounds", async (pasted, rounds) => {
    let [open, most] = [0, 0];
    const { url, requests } = await serveInTest(async (_, response) => {
      most = Math.max(most, ++open);
      await sleep(20);
      open--;
      return response.writeHead(404).end();
    });
    await detect(url + pasted);
    expect(most).toBeLessThanOrEqual(PROBES_AT_ONCE);
    expect(requests.length).toBeLessThanOrEqual(rounds * PROBES_AT_ONCE);
  });

  test("a site that says it has had enough is left alone, and the person is told", async () => {
    const { url, requests } = await serveInTest(({ pathname, search }, response) =>
      pathname + search === "/" && requests.length === 1 ? "<html></html>" : response.writeHead(429).end(),
    );
    expect((await detect(url)).problem).toContain("429");
    expect(requests.length).toBeLessThanOrEqual(2 * PROBES_AT_ONCE);
  });
});
