import fc from "fast-check";
import { Parser, Writer } from "n3";
import { describe, expect, it, onTestFinished } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { hydraFeed, TURTLE_PREFIXES, turtleDataset, usDataset } from "@/test/sources/dcat";
import { mockRecord, notFound, startSource } from "@/test/sources/source";
import { useDatabase } from "@/test/support/database";
import { createRepository, harvestNow } from "@/test/support/fixtures";
import { readSource } from "@/test/support/read-source";
import { type Handler, serve } from "@/test/support/serve";
import { serveDocuments } from "@/test/support/serve-in-test";
import dcat from ".";
import { Graph } from "../rdf/graph";

useDatabase();

async function harvest(body: Handler | string | object, context = {}) {
  const server = await serve(typeof body === "function" ? (body as Handler) : () => body);
  onTestFinished(server.close);
  return { ...(await readSource(dcat, `${server.url}/feed`, context)), requests: server.requests };
}

const many = (count: number) => Array.from({ length: count }, (_, index) => usDataset(mockRecord(index)));
const pageOf = (url: URL, first = 1) => Number(url.searchParams.get("page") ?? first) - first;
const RDF =
  'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dcat="http://www.w3.org/ns/dcat#" xmlns:dct="http://purl.org/dc/terms/"';
const XML_DATASET = '<dcat:Dataset rdf:about="urn:a"><dct:title>Böden</dct:title></dcat:Dataset>';

describe("data.json", () => {
  it("maps a dataset", async () => {
    const { datasets } = await harvest({ dataset: many(1) });
    expect(datasets[0]?.document).toMatchObject({
      title: "Air quality in district 0",
      publisher: { name: "Regional office 0" },
      contacts: [{ name: "Open data desk", email: "desk@example.org" }],
      license: { url: "https://creativecommons.org/licenses/by/4.0/" },
      spatial: { bbox: [4.5, 50.5, 5.5, 51.5] },
      temporal: { start: "2015-01-01", end: "2023-12-31" },
      distributions: [{ format: "JSON", mediaType: "application/json" }, {}, {}],
      accessRights: "public",
    });
  });

  it.each([1, 0])("reads all 250 records behind ?page=, counted from %i", async (first) => {
    const all = many(250);
    const { items, end } = await harvest((url: URL) => all.slice(pageOf(url, first) * 100).slice(0, 100));
    expect([new Set(items.map((item) => item.remoteId)).size, items.length]).toEqual([250, 250]);
    expect(end).toMatchObject({ coverage: "complete" });
    expect(end?.validators).toBeUndefined();
  });

  it("withdraws no record that slipped between the only two pages", async () => {
    const all = many(15);
    let meanwhile = () => {};
    const { url } = await serveDocuments({
      "/feed": (address: URL) => {
        if (pageOf(address) === 1) meanwhile();
        return pageOf(address) > 1 ? 404 : all.slice(pageOf(address) * 10).slice(0, 10);
      },
    });
    const repository = await createRepository({ url: `${url}/feed?page=1`, protocol: "dcat" });
    await harvestNow(repository);

    meanwhile = () => all.splice(0, all.length - 14);
    const { counts } = await harvestNow(repository, { mode: "full" });
    expect(counts).toMatchObject({ unchanged: 15, withdrawn: 0 });
  });

  it("stops when the server ignores ?page=", async () => {
    const { items, end, requests } = await harvest({ dataset: many(100) });
    expect([items.length, end?.coverage, requests.length]).toEqual([100, "complete", 2]);
  });

  it.each([404, 500])("does not take a page that answers %i for the end", async (status) => {
    const all = many(35);
    const { end } = await harvest(((url, response) =>
      pageOf(url) === 2
        ? response.writeHead(status).end()
        : all.slice(pageOf(url) * 10).slice(0, 10)) as Handler);
    expect(end?.coverage ?? "incomplete").toBe("incomplete");
  });

  it("doubts a feed that used to page and now repeats its first page", async () => {
    expect((await harvest(many(10), { memory: { pageLength: 10 } })).end?.coverage).toBe("unproven");
  });

  it("asks conditionally", async () => {
    const source = await startSource("dcat", { count: 3 });
    onTestFinished(source.close);
    const { validators } = (await readSource(dcat, source.url)).end!;
    expect((await readSource(dcat, source.url, { validators })).end).toEqual({ coverage: "not-modified" });
  });

  const text = JSON.stringify({ dataset: [{ identifier: "1", title: "Böden" }] });
  it.each([
    ["a UTF-8 byte order mark", Buffer.from(`\ufeff${text}`), "utf-8"],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le"), "utf-8"],
    ["declared Latin-1", Buffer.from(text, "latin1"), "iso-8859-1"],
  ])("reads a file with %s", async (_, bytes, charset) => {
    const { datasets } = await harvest(((_url, response) =>
      response.setHeader("content-type", `text/plain; charset=${charset}`).end(bytes)) as Handler);
    expect(datasets.map((item) => item.document.title)).toEqual(["Böden"]);
  });

  it("brings date-only, unzoned and zoned dates to UTC", async () => {
    const dates = ["2024-03-01", "2024-03-01T10:00:00", "2024-03-01T10:00:00+02:00", "R/P1D"];
    const { datasets } = await harvest(
      dates.map((modified) => ({ identifier: modified, title: "T", modified })),
    );
    expect(datasets.map(({ document }) => document.modified ?? document.updateFrequency)).toEqual([
      "2024-03-01",
      "2024-03-01T10:00:00Z",
      "2024-03-01T08:00:00Z",
      "daily",
    ]);
  });

  it("fails records with no identifier or broken JSON, and keeps the rest", async () => {
    const { datasets, failed } = await harvest(
      '{"dataset":[{"title":"A"},{"identifier":"2","title":"B"},{"a":1,},null]}',
    );
    expect(datasets).toHaveLength(1);
    expect(failed.map((item) => item.message).join()).toMatch(/no identifier.*not valid JSON.*not an object/);
  });

  it("reads version 3's nested catalogs, series and services, each dataset once", async () => {
    const one = (identifier: string) => ({ identifier, title: identifier });
    const api = "https://example.org/api";
    const { datasets, failed } = await harvest({
      catalog: [{ dataset: [one("a")], service: [{ title: "API", endpointURL: [api] }, {}] }],
      datasetSeries: [{ "@id": "s", title: "S", seriesMember: [one("a"), one("b")], last: one("b") }],
    });
    expect(datasets).toMatchObject([
      { remoteId: "a", document: { kind: undefined } },
      { remoteId: api, document: { kind: "service", service: { endpointUrl: api } } },
      { remoteId: "b", document: { relations: [{ type: "inSeries", target: "s", title: "S" }] } },
      { remoteId: "s", document: { kind: "series" } },
    ]);
    expect(failed).toHaveLength(1);
  });
});

it.each([
  ["a web page", "<!DOCTYPE html><html><body>Sign in</body></html>", /web page/],
  ["nothing", "", /empty reply/],
  ["an error object", '{"error":"maintenance"}', /no list of datasets/],
  ["plain words", "Down for maintenance", /syntax error/],
  ["half a data.json", JSON.stringify({ dataset: many(3) }).slice(0, -2), /stops before its end/],
  ["half a Turtle file", TURTLE_PREFIXES + turtleDataset(mockRecord(1)).slice(0, -3), /syntax error/],
  ["half an RDF/XML file", `<rdf:RDF ${RDF}>${XML_DATASET}`, /syntax error/],
  ["deep RDF/XML", `<rdf:RDF ${RDF}>${"<dcat:Dataset><dct:hasPart>".repeat(5000)}`, /nested deeper/],
  ["deep Turtle", `<urn:a> <urn:b> ${"(".repeat(200_000)}`, /nested deeper/],
  [
    "swelling entities",
    `<!DOCTYPE r [<!ENTITY e "${"x".repeat(9000)}">]><r>${"&e;".repeat(9000)}</r>`,
    /could expand/,
  ],
  ["RDF about something else", "<urn:a> <urn:b> <urn:c> .", /no DCAT catalog/],
  [
    "a context out of reach",
    '{"@context":"http://192.0.2.1/context","@graph":[]}',
    /context could not be read/,
  ],
])("fails with the reason when status 200 brings %s", async (_, body, reason) => {
  const { error, end } = await harvest(body);
  expect([error?.message, end]).toEqual([expect.stringMatching(reason), undefined]);
});

describe("RDF", () => {
  it("follows Hydra's links, and lists only changes when the feed can filter", async () => {
    const source = await startSource(hydraFeed, { count: 25, pageSize: 10 });
    onTestFinished(source.close);
    const all = await readSource(dcat, source.url);
    source.put({ id: "record-000020", title: "Edited" });
    const changes = await readSource(dcat, source.url, { since: new Date("2025-01-01") });
    expect([all.datasets.length, all.end?.coverage]).toEqual([25, "complete"]);
    expect([changes.datasets.map((item) => item.document.title), changes.end?.coverage]).toEqual([
      ["Edited"],
      "changes",
    ]);
  });

  it("detects a next link that leads back: A, B, A", async () => {
    const { error, datasets } = await harvest((url: URL) => {
      const next = url.search ? "/feed" : "/feed?page=2";
      return `${TURTLE_PREFIXES}<> hydra:next <${next}> . ${turtleDataset(mockRecord(pageOf(url)))}`;
    });
    expect([datasets.length, error?.message]).toEqual([2, expect.stringMatching(/leads back/)]);
  });

  it("stores the same original whatever the triples' order and the blank nodes' labels", async () => {
    const turtle = TURTLE_PREFIXES + turtleDataset(mockRecord(1));
    const [expected] = (await harvest(turtle)).datasets;
    const order = fc.infiniteStream(fc.double({ noNaN: true }));
    const property = fc.asyncProperty(order, async (keys) => {
      const keyed = new Parser().parse(turtle).map((quad) => ({ quad, key: keys.next().value }));
      const quads = keyed.sort((a, b) => a.key - b.key).map(({ quad }) => quad);
      expect((await harvest(new Writer({ format: "N-Triples" }).quadsToString(quads))).datasets).toEqual([
        expected,
      ]);
    });
    await fc.assert(property, { seed: 22, numRuns: 15 });
  });

  it("reads a publisher that is described anew inside each of thousands of datasets only once", () => {
    const graph = new Graph();
    for (let index = 0; index < 3000; index++) {
      graph.add(`urn:${index}`, "urn:publisher", "urn:office");
      graph.add("urn:office", "urn:name", { "@value": "Office" });
    }
    const [first, last] = ["urn:0", "urn:2999"].map((node) => graph.describe(node)?.["urn:publisher"]?.[0]);
    expect(first).toEqual({ "@id": "urn:office", "urn:name": [{ "@value": "Office" }] });
    expect(last).toBe(first);
  });

  it("keeps two datasets that share an identifier", async () => {
    const one = (name: string) => `<urn:${name}> a dcat:Dataset; dct:identifier "1"; dct:title "${name}" .`;
    const { datasets } = await harvest(TURTLE_PREFIXES + one("a") + one("b"));
    expect(datasets.map((item) => item.remoteId)).toEqual(["1", "urn:b"]);
  });

  it("reads RDF/XML in its declared encoding, with its own entities but no external ones", async () => {
    const doctype = '<!DOCTYPE rdf:RDF [<!ENTITY n "urn:"><!ENTITY x SYSTEM "/secret">]>';
    const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>${doctype}<rdf:RDF ${RDF}>${XML_DATASET.replace("urn:", "&n;")}</rdf:RDF>`;
    const { datasets, requests } = await harvest(Buffer.from(xml, "latin1"));
    expect(datasets).toMatchObject([{ remoteId: "urn:a", document: { title: "Böden" } }]);
    expect(requests).toHaveLength(1);
  });

  it("loads a JSON-LD context through the client", async () => {
    const { datasets } = await harvest((url: URL) =>
      url.pathname === "/context"
        ? { "@context": { Set: "http://www.w3.org/ns/dcat#Dataset", name: "http://purl.org/dc/terms/title" } }
        : { "@context": "/context", "@id": "urn:a", "@type": "Set", name: "A" },
    );
    expect(datasets).toMatchObject([{ remoteId: "urn:a", document: { title: "A" } }]);
  });
});

it("is found from a portal's home page", async () => {
  const server = await serve(({ pathname }, response) =>
    pathname === "/data.json" ? { dataset: [] } : notFound(response),
  );
  onTestFinished(server.close);
  const found = await dcat.detect?.({ url: new URL(server.url), http: createHttpClient() });
  expect(found).toMatchObject([{ url: `${server.url}/data.json` }]);
});

describe("as real servers write their feeds", () => {
  it("CKAN's next link loses the folder that the portal is served under", async () => {
    const page = (id: number, next = "") =>
      `${TURTLE_PREFIXES}${turtleDataset(mockRecord(id))}${next && `[] hydra:next "${next}" .`}`;
    const { url } = await serveDocuments({
      "/data/catalog.ttl": ({ search, origin }: URL) =>
        search ? page(2) : page(1, `${origin}/catalog.ttl?page=2`),
    });
    expect((await readSource(dcat, `${url}/data/catalog.ttl`)).datasets).toHaveLength(2);
  });

  it("DKAN numbers its list once it has left out an invalid dataset", async () => {
    const [first, , third] = many(3);
    expect(await harvest({ dataset: { 0: first, 2: third } })).toMatchObject({
      datasets: { length: 2 },
      failed: [{ message: expect.stringContaining("DKAN") }],
    });
  });

  it("ArcGIS Hub leaves an identifier's template unfilled", async () => {
    const layer = (landingPage?: string) => ({
      identifier: "{{metadata.mdFileID}}",
      title: "Layer",
      landingPage,
    });
    expect(
      await harvest({ dataset: [layer("https://example.org/a"), layer("https://example.org/b"), layer()] }),
    ).toMatchObject({
      datasets: [{ remoteId: "https://example.org/a" }, { remoteId: "https://example.org/b" }],
      failed: { length: 1 },
    });
  });
});
