import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { landingPage, sitemapIndex, urlset } from "@/test/sources/schema-org";
import { readSource } from "@/test/support/read-source";
import { serveInTest } from "@/test/support/serve-in-test";
import schemaOrg from ".";

const dataset = (name: string, more = {}) => ({ "@type": "Dataset", "@id": `urn:${name}`, name, ...more });
const pageOf = (name: string, more = {}) => landingPage(dataset(name, more));
const listing = (...paths: string[]) => urlset(paths.map((path) => [path, "2020-01-01"]));

/** A number stands for an error status. Every page has an ETag. */
async function site(documents: Record<string, string | Buffer | number>) {
  const statuses: number[] = [];
  const server = await serveInTest(({ pathname }, response, { headers }) => {
    const document = documents[pathname] ?? 404;
    const etag = `"${String(document).length}"`;
    statuses.push(typeof document === "number" ? document : headers["if-none-match"] === etag ? 304 : 200);
    return response.writeHead(statuses.at(-1)!, { etag }).end(typeof document === "number" ? "" : document);
  });
  const http = createHttpClient({ retries: 0 });
  async function read(context = {}, path = "/") {
    server.requests.length = statuses.length = 0;
    const result = await readSource(schemaOrg, server.url + path, { http, ...context });
    return {
      ...result,
      titles: result.datasets.map(({ document }) => document.title),
      paths: server.requests.map(({ pathname }) => pathname),
      statuses,
      next: { since: new Date(), memory: result.end?.memory },
    };
  }
  const detect = async (path: string) => {
    const page = documents[path]?.toString();
    const found = await schemaOrg.detect!({ url: new URL(server.url + path), page, http });
    return found.map(({ url }) => url.replace(server.url, ""));
  };
  return { read, detect, url: server.url };
}

describe("robots.txt", () => {
  const pages = { "/sitemap.xml": listing("/a", "/private/b"), "/a": pageOf("A"), "/private/b": pageOf("B") };

  test("keeps a page from being read, and its dataset stays as it was", async () => {
    const documents = { ...pages, "/robots.txt": "" };
    const { read } = await site(documents);
    const { memory } = (await read()).next;
    documents["/robots.txt"] =
      "User-agent: *\nDisallow: /\n\nUser-agent: HarvestManager\nDisallow: /private/";
    expect(await read({ memory })).toMatchObject({
      paths: ["/robots.txt", "/sitemap.xml", "/a"],
      skipped: [{ remoteId: "urn:B", stays: true, reason: expect.stringContaining("robots.txt") }],
    });
  });

  test("also holds where a page redirects", async () => {
    const documents = {
      ...pages,
      "/sitemap.xml": listing("/old"),
      "/robots.txt": "User-agent: *\nDisallow: /private/",
    };
    const { url, requests } = await serveInTest(
      ({ pathname }, response) =>
        documents[pathname] ?? response.writeHead(301, { location: "/private/b" }).end(),
    );
    expect((await readSource(schemaOrg, url)).skipped).toMatchObject([
      { reason: expect.stringContaining("robots.txt") },
    ]);
    expect(requests.map(({ pathname }) => pathname)).toEqual(["/robots.txt", "/sitemap.xml", "/old"]);
  });

  test.each([
    [503, "while its robots.txt cannot be"],
    ["User-agent: *\nDisallow: /", "does not allow"],
    ["User-agent: *\nCrawl-delay: 86400", "more than 600 seconds"],
  ])("that is %j lets nothing be read, and the error says why", async (robots, why) => {
    const { error, paths } = await (await site({ ...pages, "/robots.txt": robots })).read();
    expect([error?.message, paths]).toEqual([expect.stringContaining(why), ["/robots.txt"]]);
  });

  test("sets the delay of every later request", async () => {
    const { read } = await site({ ...pages, "/robots.txt": "User-agent: *\nCrawl-delay: 2.5" });
    const delays: number[] = [];
    const gate = { enter: async (_host: string, delayMs: number) => (delays.push(delayMs), () => {}) };
    expect((await read({ http: createHttpClient({ gate }) })).titles).toEqual(["A", "B"]);
    expect(delays).toEqual([0, 2500, 2500, 2500]);
  });
});

describe("a regular run", () => {
  test("reads only the pages whose lastmod has moved, or is a day that is not over", async () => {
    const today = new Date().toISOString().slice(0, 10);
    const sitemap = (moving: string) =>
      urlset([
        ["/about", "2020-01-01"],
        ["/still", "2020-01-01"],
        ["/moved", moving],
        ["/today", today],
      ]);
    const documents = {
      "/sitemap.xml": sitemap("2020-01-01"),
      "/about": landingPage(),
      "/still": pageOf("Still"),
      "/moved": pageOf("Moved"),
      "/today": pageOf("Today"),
    };
    const { read } = await site(documents);
    const { next } = await read();
    documents["/sitemap.xml"] = sitemap("2020-01-02");
    const { items, paths } = await read(next);
    expect(items.map(({ kind }) => kind)).toEqual(["skipped", "unchanged", "dataset", "dataset"]);
    expect(paths.slice(2).sort()).toEqual(["/moved", "/today"]);
    expect((await read({ ...next, failed: new Set(["urn:Still"]) })).titles).toContain("Still");
  });

  test("asks whether a page with no lastmod has changed", async () => {
    const documents = { "/sitemap.xml": urlset([["/a"]]), "/a": pageOf("A") };
    const { read } = await site(documents);
    const again = await read((await read()).next);
    expect([again.items, again.statuses.at(-1)]).toEqual([[{ kind: "unchanged", remoteId: "urn:A" }], 304]);
    documents["/a"] = pageOf("A", { version: 2 });
    expect((await read(again.next)).titles).toEqual(["A"]);
  });
});

describe("nothing is taken for gone", () => {
  test.each([
    500,
    404,
    "<html>Checking your browser</html>",
    landingPage('{"@type":"Dataset","name":"A "x""}'),
  ])("when a listed page answers %j", async (reply) => {
    const documents = {
      "/sitemap.xml": listing("/a", "/b"),
      "/a": pageOf("A") as string | number,
      "/b": pageOf("B"),
    };
    const { read } = await site(documents);
    const { memory } = (await read()).next;
    documents["/a"] = reply;
    const broken = await read({ memory });
    expect(broken).toMatchObject({
      titles: ["B"],
      failed: [{ remoteId: "urn:A", trail: { place: expect.stringContaining("/a") } }],
    });
    expect((await read(broken.next)).failed).toMatchObject([{ remoteId: "urn:A" }]);
  });

  test.each([503, "<html>Sorry</html>", listing("/b").slice(0, -9), gzipSync(listing("/b")).subarray(0, 40)])(
    "when one sitemap of an index cannot be read (%#)",
    async (reply) => {
      const { read } = await site({
        "/sitemap_index.xml": sitemapIndex(["/1.txt", "/2.xml", "/sitemap_index.xml"]),
        "/1.txt": listing("/a"),
        "/2.xml": reply,
        "/a": pageOf("A"),
      });
      expect(await read()).toMatchObject({ titles: ["A"], gaps: [expect.stringContaining("/2.xml")] });
    },
  );

  test.each([404, listing()])("when the sitemap goes missing or empty (%#)", async (reply) => {
    const documents = {
      "/sitemap.xml": listing("/a") as string | number,
      "/a": pageOf("A"),
      "/": pageOf("Home"),
    };
    const { read } = await site(documents);
    const { next } = await read();
    documents["/sitemap.xml"] = reply;
    expect((await read(next)).error?.message).toContain("last time");
  });
});

test("an address with a path reads only the pages under it, from a gzipped list of lines", async () => {
  const documents: Parameters<typeof site>[0] = {
    "/robots.txt": "Sitemap: /all.txt.gz",
    "/open/a": pageOf("A"),
  };
  const { read, url } = await site(documents);
  const paths = ["/open/a", "/open/a", "/open/report.pdf", "/open/dead", "/opening"];
  documents["/all.txt.gz"] = gzipSync(paths.map((path) => url + path).join("\r\n"));
  expect(await read({}, "/open")).toMatchObject({
    titles: ["A"],
    skipped: { length: 1 },
    failed: [],
    paths: { length: 4 },
  });
});

test("a list of datasets gives only those whose own pages do not describe them", async () => {
  const stubs = ["a", "b"].map((name) => ({ "@type": "Dataset", name: `Stub ${name}`, url: `/${name}` }));
  const { read } = await site({
    "/sitemap.xml": listing("/data", "/a", "/b"),
    "/data": landingPage({ "@type": "DataCatalog", dataset: [...stubs, dataset("Only here")] }),
    "/a": pageOf("Whole a"),
    "/b": landingPage(),
  });
  const first = await read();
  expect(first.titles).toEqual(["Only here", "Whole a", "Stub b"]);
  expect((await read(first.next)).items.filter(({ remoteId }) => remoteId)).toHaveLength(3);
});

test("a site with no sitemap is its one page, in whatever encoding that declares", async () => {
  const both = ["Sjö", "Älv"].map(
    (name) => `{"@type":"Dataset","name":"${name}","description":"Two\nlines"}`,
  );
  const page = landingPage(...both, "{breadcrumbs").replace("utf-8", "iso-8859-1");
  expect((await (await site({ "/": Buffer.from(page, "latin1") })).read()).titles).toEqual(["Sjö", "Älv"]);
  expect((await (await site({ "/": landingPage() })).read()).error?.message).toContain("No sitemap");
});

test("a dataset's page fills the whole document", async () => {
  const page = landingPage({
    "@context": "http://schema.org",
    "@graph": [
      {
        "@type": "Organization",
        "@id": "#us",
        name: "Lake Survey",
        contactPoint: { email: "mailto:desk@example.org" },
      },
      { "@type": "Dataset", "@id": "https://example.org/raw", name: "Raw soundings" },
      {
        "@type": ["CreativeWork", "schema:Dataset"],
        identifier: [{ "@type": "PropertyValue", value: "doi:10.5072/d", url: "https://doi.org/10.5072/d" }],
        name: [
          { "@language": "sv", "@value": "Djup" },
          { "@language": "en", "@value": "Depths" },
        ],
        "schema:description": "Soundings & more",
        inLanguage: { "@type": "Language", name: "Swedish", alternateName: "sv" },
        keywords: [
          "Lakes, ponds",
          { name: "bathymetry", url: "https://example.org/t/1", inDefinedTermSet: "https://example.org/t" },
        ],
        publisher: { "@id": "#us" },
        creator: {
          "@list": [
            {
              "@type": "Role",
              roleName: "lead",
              creator: {
                givenName: "Ada",
                familyName: "Berg",
                sameAs: "https://orcid.org/0000-0002-1825-0097",
              },
            },
          ],
        },
        funding: { "@type": "Grant", name: "Deep water", funder: { name: "Research Fund" } },
        license: {
          "@type": "Dataset",
          text: "CC0",
          url: "https://creativecommons.org/publicdomain/zero/1.0/",
        },
        conditionsOfAccess: "restricted",
        isBasedOn: { "@id": "https://example.org/raw" },
        temporalCoverage: ["2001", "2010-05/.."],
        spatialCoverage: [
          { name: "North", geo: { box: "60.5 14 61 15" } },
          { geo: { "@type": "GeoCoordinates", latitude: "58", longitude: 12 } },
          { geo: { polygon: "59,13 59,16 60,16 59,13" } },
        ],
        variableMeasured: [{ name: "depth" }, "temperature"],
        measurementTechnique: "sonar",
        interactionStatistic: { userInteractionCount: 7 },
        distribution: [
          { contentUrl: "files/d.csv", encodingFormat: "text/csv", contentSize: "120 B" },
          { url: "/map", contentSize: "2 MB" },
        ],
      },
    ],
  });
  const { read, url } = await site({ "/lakes/": page });
  const { datasets } = await read({}, "/lakes/");
  expect(datasets).toMatchObject([{ remoteId: "https://doi.org/10.5072/d", warnings: [] }]);
  expect(datasets[0]!.document).toMatchObject({
    title: "Djup",
    description: "Soundings & more",
    translations: { en: { title: "Depths" } },
    languages: ["sv"],
    keywords: ["Lakes, ponds", "bathymetry"],
    concepts: [
      { label: "bathymetry", uri: "https://example.org/t/1", scheme: { url: "https://example.org/t" } },
    ],
    publisher: { name: "Lake Survey", email: "desk@example.org" },
    creators: [{ name: "Ada Berg", uri: "https://orcid.org/0000-0002-1825-0097" }],
    contributors: [{ name: "Research Fund", role: "funder" }],
    license: { title: "CC0", url: "https://creativecommons.org/publicdomain/zero/1.0/" },
    accessRights: "restricted",
    relations: [{ type: "isDerivedFrom", target: "https://example.org/raw" }],
    periods: [
      { start: "2001", end: "2001" },
      { start: "2010-05", end: undefined },
    ],
    spatial: { bbox: [12, 58, 16, 61], place: "North" },
    areas: [{ bbox: [14, 60.5, 15, 61] }, { bbox: [12, 58, 12, 58] }, { bbox: [13, 59, 16, 60] }],
    landingPage: `${url}/lakes/`,
    distributions: [
      { downloadUrl: `${url}/lakes/files/d.csv`, mediaType: "text/csv", byteSize: 120 },
      { accessUrl: `${url}/map`, extras: { size: "2 MB" } },
    ],
  });
  expect(datasets[0]!.document.extras).toEqual({
    funding: "Deep water",
    measurementTechnique: "sonar",
    variables: "depth, temperature",
  });
});

test("Croissant that a page links to gives downloads only for what can be downloaded", async () => {
  const { read } = await site({
    "/": '<link rel="describedby" type="application/ld+json" href="croissant.json">',
    "/croissant.json": JSON.stringify({
      "@type": "sc:Dataset",
      name: "Birds",
      "dct:conformsTo": "http://mlcommons.org/croissant/1.0",
      license: ["https://example.org/licence/a", "https://example.org/licence/b"],
      distribution: [
        { "@type": "cr:FileObject", "@id": "zip", contentUrl: "https://example.org/b.zip", sha256: "ab12" },
        {
          "@type": "cr:FileObject",
          name: "labels",
          contentUrl: "data/labels.csv",
          containedIn: { "@id": "zip" },
        },
        { "@type": "cr:FileSet", name: "images", includes: "*.jpg" },
      ],
      recordSet: [
        { name: "labels", field: [{ name: "image" }, { name: "species" }] },
        { name: "kinds", dataType: "sc:Enumeration" },
      ],
    }),
  });
  expect((await read()).datasets[0]?.document).toMatchObject({
    conformsTo: [{ url: "http://mlcommons.org/croissant/1.0" }],
    license: undefined,
    rights: "https://example.org/licence/a\nhttps://example.org/licence/b",
    extras: { columns: "labels: image, species" },
    distributions: [
      { downloadUrl: "https://example.org/b.zip", checksum: { algorithm: "sha256", value: "ab12" } },
      { downloadUrl: undefined, extras: { containedIn: "zip", path: "data/labels.csv" } },
      { downloadUrl: undefined, extras: { path: "*.jpg" } },
    ],
  });
});

test("detection finds the site from any page, and claims none that describes no dataset", async () => {
  const documents: Parameters<typeof site>[0] = {
    "/robots.txt": "Sitemap: /map.xml",
    "/map.xml": listing("/", "/about", "/data/", "/data/a", "/data/b"),
    "/data/a": pageOf("A"),
    "/data/b": pageOf("B"),
    "/c.json": JSON.stringify(dataset("C")),
  };
  const { detect } = await site(documents);
  const found = await Promise.all(["/", "/about", "/data/a", "/data/", "/map.xml", "/c.json"].map(detect));
  expect(found.flat()).toEqual(["/", "/", "/", "/data/", "/map.xml", "/c.json"]);

  documents["/robots.txt"] = 404;
  expect(await detect("/data/a")).toEqual(["/data/a"]);
  Object.assign(documents, {
    "/sitemap.xml": listing("/news"),
    "/news": landingPage({ "@type": "Article" }),
  });
  expect(await detect("/")).toEqual([]);
});

test.each([
  [
    "in the last sitemap of an index",
    {
      "/sitemap.xml": gzipSync(sitemapIndex(["/1.xml", "/2.xml"])),
      "/1.xml": listing("/about"),
      "/2.xml": listing("/d/a"),
      "/d/a": pageOf("A"),
    },
  ],
  [
    "behind their index, among much news",
    {
      "/sitemap.xml": listing("/data/", "/data/a", ...Array.from({ length: 9 }, (_, at) => `/news/${at}`)),
      "/data/a": pageOf("A"),
    },
  ],
])("detection finds datasets %s", async (_, documents) => {
  expect(await (await site(documents)).detect("/")).toEqual(["/"]);
});

test("detection offers a dataset's own page where the sitemap has only other pages", async () => {
  const { detect } = await site({ "/sitemap.xml": listing("/news"), "/news": "<html>", "/a": pageOf("A") });
  expect(await detect("/a")).toEqual(["/a"]);
});

test("detection follows no redirect to a page that robots.txt forbids", async () => {
  const documents: Record<string, string> = {
    "/robots.txt": "User-agent: *\nDisallow: /private",
    "/sitemap.xml": listing("/old"),
  };
  const { url, requests } = await serveInTest(
    ({ pathname }, response) =>
      documents[pathname] ?? response.writeHead(302, { location: "/private" }).end(),
  );
  await schemaOrg.detect!({ url: new URL(url), http: createHttpClient() });
  expect(requests.map(({ pathname }) => pathname)).toEqual(["/robots.txt", "/sitemap.xml", "/old"]);
});

test("a page that is named after its file is read, and a file is looked at only once", async () => {
  const documents: Record<string, string[]> = {
    "/sitemap.xml": ["text/xml", urlset([["/sst.nc", "2020-01-01"], ["/big.zip"]])],
    "/sst.nc": ["text/html", pageOf("Heat")],
    "/big.zip": ["application/zip", "[no JSON"],
  };
  const { url, requests } = await serveInTest(({ pathname }, response) => {
    const [type = "text/plain", body] = documents[pathname] ?? [];
    return response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  const first = await readSource(schemaOrg, url);
  expect(first).toMatchObject({ datasets: [{ remoteId: "urn:Heat" }], skipped: { length: 1 }, failed: [] });

  requests.length = 0;
  await readSource(schemaOrg, url, { since: new Date(), memory: first.end?.memory });
  expect(requests.map(({ pathname }) => pathname)).toEqual(["/robots.txt", "/sitemap.xml"]);
});

test("a page's query takes in no page whose value only begins the same", async () => {
  const { read } = await site({ "/sitemap.xml": listing("/d?id=1", "/d?id=12"), "/d": pageOf("A") });
  expect((await read({}, "/d?id=1")).paths.filter((path) => path === "/d")).toHaveLength(1);
});
