import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { ckanPackage, ckanPortal, type CkanQuirks } from "@/test/sources/ckan";
import { type MockOptions, mockRecord, notFound, startSource } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { type Handler, serve } from "@/test/support/serve";
import ckan from ".";

const NONE: CkanQuirks = { idFilter: "ignored", sort: "ignored", dateFilter: "ignored" };

/** `meddle` runs before each request, with its number. */
async function portal(quirks: CkanQuirks, options: MockOptions, meddle = (_request: number) => {}) {
  const { handler } = ckanPortal(quirks);
  let requests = 0;
  const source = await startSource(
    {
      path: "",
      handler:
        (catalog) =>
        (...call) => (meddle(++requests), handler(catalog)(...call)),
    },
    options,
  );
  onTestFinished(source.close);
  return source;
}

async function site(handler: Handler) {
  const server = await serve(handler);
  onTestFinished(server.close);
  return server;
}

async function mapped(fields: object, options = {}) {
  const results = [{ ...ckanPackage(mockRecord(1)), ...fields }];
  const { url } = await site(() => ({ success: true, result: { count: 1, results } }));
  const { items } = await readSource(ckan, url, { options });
  return items[0] as Extract<(typeof items)[0], { kind: "dataset" }>;
}

describe("listing", () => {
  it("advances by what a capped page returned, not by what was asked for", async () => {
    const source = await portal({}, { count: 45, pageSize: 10 });
    const { datasets, end } = await readSource(ckan, source.url);
    expect([datasets.length, end?.coverage, source.requests.length]).toEqual([45, "complete", 5]);
  });

  it("lists every package once, whatever a portal ignores or refuses", async () => {
    const support = fc.constantFrom("honoured", "ignored", "refused");
    const quirks = fc.record({ idFilter: support, sort: support, dateFilter: support });
    const sizes = fc.record({ count: fc.nat(14), pageSize: fc.integer({ min: 1, max: 6 }) });
    const property = fc.asyncProperty(
      quirks,
      sizes,
      fc.integer({ min: 1, max: 8 }),
      async (quirks, size, pageSize) => {
        const source = await portal(quirks, size);
        const { items, end, error } = await readSource(ckan, source.url, { options: { pageSize } });
        expect([error, end]).toEqual([undefined, { coverage: "complete" }]);
        expect(items.map((item) => item.remoteId).sort()).toEqual(source.records.map(({ id }) => id));
      },
    );
    await fc.assert(property, { seed: 18, numRuns: 80 });
  });

  it("loses nothing to a deletion between two pages", async () => {
    const source = await portal({}, { count: 30, pageSize: 10 }, (request) => {
      if (request === 2) source.remove("record-000003");
    });
    const { datasets, end } = await readSource(ckan, source.url);
    expect([datasets.length, end?.coverage]).toEqual([30, "complete"]);
  });

  it("does not call offsets complete when they shifted under an unmoved total", async () => {
    const source = await portal(NONE, { count: 30, pageSize: 10 }, (request) => {
      if (request !== 2) return;
      source.remove("record-000028");
      source.put({ id: "a-newcomer" });
    });
    expect((await readSource(ckan, source.url)).end?.coverage).toBe("unproven");
  });

  it("does not call a listing complete when the index empties half way", async () => {
    const source = await portal({}, { count: 30, pageSize: 10 }, (request) => {
      if (request === 2) for (const { id } of [...source.records]) source.remove(id);
    });
    expect((await readSource(ckan, source.url)).end?.coverage).toBe("unproven");
  });

  it.each([
    [true, "complete"],
    [false, "unproven"],
  ])("resumes (by id: %s) as %s", async (byId, coverage) => {
    const source = await portal({}, { count: 25, pageSize: 10 });
    const cursor = { sorted: true, dated: false, byId, listed: 10, lastId: "record-000009", announced: 25 };
    const pages = ckan.gather({
      url: source.url,
      options: ckan.options.parse({}),
      http: createHttpClient(),
      cursor,
    });
    const ids = [];
    let step;
    while (!(step = await pages.next()).done) ids.push(...step.value.entries.map((entry) => entry.remoteId));
    expect([ids.length, ids[0], step.value.coverage]).toEqual([15, "record-000010", coverage]);
  });

  it.each([
    ["honoured", 1, "changes"],
    ["ignored", 12, "complete"],
    ["refused", 12, "complete"],
  ] as const)("asks for changes only, and copes when that is %s", async (dateFilter, count, coverage) => {
    const source = await portal({ dateFilter }, { count: 12, pageSize: 5 });
    source.put({ id: "record-000004", title: "Edited" });
    const { datasets, end } = await readSource(ckan, source.url, { since: new Date("2025-01-01") });
    expect([datasets.length, end?.coverage]).toEqual([count, coverage]);
  });

  it.each([
    ["<!doctype html><html><body>Sign in</body></html>", /web page/i],
    [{ success: false, error: { __type: "Not Found Error", message: "Gone" } }, /Not Found Error, Gone/],
    [{ success: true, result: {} }, /not what CKAN sends/],
  ])("fails with the reason on a 200 that is no listing", async (body, reason) => {
    const { url } = await site(() => body);
    expect((await readSource(ckan, url)).error?.message).toMatch(reason);
  });

  it("reads an imitation that has no search, one package at a time", async () => {
    const { url } = await site(({ pathname, searchParams }, response) => {
      if (pathname.endsWith("package_list")) return { success: true, result: ["a", "b"] };
      if (!pathname.endsWith("package_show")) return notFound(response);
      return { success: true, result: [{ id: `id-${searchParams.get("id")}`, title: "T", private: true }] };
    });
    const { datasets, end } = await readSource(ckan, url);
    expect([datasets.map((item) => item.remoteId), end?.coverage]).toEqual([["id-a", "id-b"], "complete"]);
  });

  it("sends the filters, and applies them itself where the portal does not", async () => {
    const source = await portal({}, { count: 4 });
    const options = { includeOrganisations: ["office-1", "office-2"], excludeGroups: ["theme-2"] };
    const { datasets, skipped } = await readSource(ckan, source.url, { options });
    expect(source.requests[0]?.searchParams.get("fq")).toBe(
      '+organization:("office-1" OR "office-2") -groups:("theme-2")',
    );
    expect([datasets.map((item) => item.remoteId), skipped.length]).toEqual([["record-000001"], 3]);
  });

  it("is found from a dataset's page", async () => {
    const source = await portal({}, { count: 1 });
    const found = await ckan.detect?.({
      url: new URL(`${source.url}/dataset/x?a=1`),
      http: createHttpClient(),
    });
    expect(found).toMatchObject([{ url: source.url }]);
  });
});

describe("mapping", () => {
  it("maps a stock package", async () => {
    expect((await mapped({})).document).toMatchObject({
      title: "Bus stops in district 1",
      keywords: ["survey", "topic 1", "ward 1", "annual"],
      themes: ["Theme 1"],
      publisher: { name: "Regional office 1" },
      creators: [{ name: "Statistics unit 1", email: "statistics1@example.org" }],
      contacts: [{ name: "Open data desk", email: "desk@example.org" }],
      license: { id: "cc-by", url: "https://creativecommons.org/licenses/by/4.0/" },
      spatial: { bbox: [-9.5, 40.5, -8.5, 41.5] },
      temporal: { start: "2015-01-01" },
      updateFrequency: "annual",
      slug: "dataset-record-000001",
      distributions: [{ format: "JSON", mediaType: "application/json", byteSize: 20_001 }, {}, {}],
      extras: { method: "Station readings" },
    });
  });

  it.each([
    ["2024-03-01", "2024-03-01"],
    ["2024-03-01T10:00:00.500000", "2024-03-01T10:00:00.500Z"],
    ["2024-03-01T10:00:00+02:00", "2024-03-01T08:00:00Z"],
  ])("brings zoned and unzoned dates to UTC: %s", async (metadata_modified, modified) => {
    expect((await mapped({ metadata_modified })).document.modified).toBe(modified);
  });

  it("keeps counters and harvest bookkeeping out of the document", async () => {
    const visited = (total: number) => ({
      url: "https://example.org",
      tracking_summary: { total },
      total_views: String(total),
      extras: [{ key: "harvest_object_id", value: String(total) }],
    });
    expect((await mapped(visited(1))).document).toEqual((await mapped(visited(2))).document);
  });

  it("passes over blank translations, and keeps a title that only looks like JSON", async () => {
    const { document } = await mapped({ title: { en: "", de: "Böden", fr: "Sols" }, language: ["fr"] });
    expect(document).toMatchObject({ title: "Sols", translations: { de: { title: "Böden" } } });
    expect((await mapped({ title: "[2024]" })).document.title).toBe("[2024]");
  });

  it("adds default tags and extras", async () => {
    const { document } = await mapped(
      { tags: [{ name: "Qualité de l'air" }] },
      { defaultTags: ["Region"], cleanTags: true, defaultExtras: ["method=Other", "ref=#{dataset_id}"] },
    );
    expect(document.keywords).toEqual(["qualite-de-l'air", "region"]);
    expect(document.extras).toEqual({ method: "Station readings", ref: "#record-000001" });
  });

  it("skips harvest sources, and takes any value in any field but the resources", async () => {
    expect(await mapped({ type: "harvest" })).toMatchObject({ kind: "skipped" });
    const stock = ckanPackage(mockRecord(1));
    const source = { url: "https://example.org", options: ckan.options.parse({}) };
    const fields = fc.dictionary(
      fc.constantFrom(...Object.keys(stock), "spatial", "contact"),
      fc.jsonValue(),
    );
    const property = fc.property(fields, (fields) => {
      try {
        ckan.toDataset({ ...stock, ...fields }, source, "1");
      } catch (error) {
        expect(error).toMatchObject({
          name: "RecordError",
          field: expect.stringMatching(/^(resources|url)$/),
        });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
