import fc from "fast-check";
import { expect, test } from "vitest";
import { readListing } from "@/lib/harvest/listing/read-listing";
import { SeenRecords } from "@/lib/harvest/listing/seen-records";
import { createHttpClient } from "@/lib/http/client";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import { CursorExpired, type Harvester } from "../harvester";
import ogcApi from "../ogc-api";
import stac from "../stac";

/** A list that pages by offset. `beforePage` may change it, as a live source would. */
async function offsetSource() {
  const state = { ids: [..."abcdefg"], givesTotal: true, beforePage: (_offset: number) => {} };
  const list = (member: string) => (address: URL) => {
    const offset = Number(address.searchParams.get("offset"));
    state.beforePage(offset);
    return {
      [member]: state.ids.slice(offset, offset + 2).map((id) => ({ id, itemType: "feature" })),
      numberMatched: state.givesTotal ? state.ids.length : undefined,
      links: offset + 2 < state.ids.length ? [{ rel: "next", href: `?offset=${offset + 2}` }] : [],
    };
  };
  const { url } = await serveDocuments({
    "/collections": list("collections"),
    "/nested/collections": { collections: [{ id: "all", itemType: "record" }] },
    "/nested/collections/all/items": list("features"),
    "/catalog.json": { type: "Catalog", links: [{ rel: "child", href: "api.json" }] },
    "/api.json": { type: "Catalog", links: [{ rel: "data", href: "collections" }] },
  });
  return { state, root: url, url: `${url}/collections` };
}

/** Which of the `known` datasets a harvest would find missing. */
async function findAbsent(harvester: Harvester, url: string, known: string[], options = {}) {
  const seen = new SeenRecords();
  const absent = () => known.filter((id) => !seen.has(id));
  const context = { url, options: harvester.options.parse(options), http: createHttpClient() };
  const listing = readListing(harvester, context, { seen, lacking: async () => absent() });
  for (;;) {
    const step = await listing.next();
    if (step.done) return { end: step.value, absent: absent() };
  }
}

test.each([
  ["STAC collections", stac, "/collections", {}],
  ["STAC items", stac, "/nested/collections", { grain: "items" }],
  ["an API below a static catalog", stac, "/catalog.json", {}],
  ["OGC API records", ogcApi, "/nested/collections", { records: true }],
  ["OGC API collections that may be catalogs", ogcApi, "/collections", { records: true }],
])(
  "no live record counts as absent, whatever changed between pages: %s",
  async (_name, harvester, path, options) => {
    const { state, root } = await offsetSource();
    const known = (await readSource(harvester, root + path, { options })).datasets.map(
      ({ remoteId }) => remoteId,
    );
    expect(known).toHaveLength(7);

    const change = fc.record({ atOffset: fc.constantFrom(2, 4, 6), index: fc.nat(6), adds: fc.boolean() });
    const property = fc.asyncProperty(fc.boolean(), change, async (givesTotal, { atOffset, index, adds }) => {
      Object.assign(state, { ids: [..."abcdefg"], givesTotal });
      state.beforePage = (offset) => {
        if (offset !== atOffset) return;
        state.ids = [...state.ids.toSpliced(index, 1), ...(adds ? ["z"] : [])];
        state.beforePage = () => {};
      };
      const { absent, end } = await findAbsent(harvester, root + path, known, options);
      expect(end.coverage).toBe(givesTotal && !adds ? "unproven" : "complete");
      if (end.coverage === "complete") expect(absent.filter((id) => id !== known[index])).toEqual([]);
    });
    await fc.assert(property, { seed: 4, numRuns: 20 });
  },
);

test.each([
  [stac, "/nested/collections", { grain: "items" }],
  [stac, "/catalog.json", {}],
  [ogcApi, "/nested/collections", { records: true }],
])(
  "a source that was interrupted inside one of its parts starts again: %#",
  async (harvester, path, options) => {
    const { root } = await offsetSource();
    const context = { url: root + path, options: harvester.options.parse(options), http: createHttpClient() };
    let cursor;
    for await (const page of harvester.gather(context)) cursor ??= page.cursor;
    await expect(harvester.gather({ ...context, cursor }).next()).rejects.toBeInstanceOf(CursorExpired);
  },
);

test("a resumed listing goes on from its cursor, but proves nothing", async () => {
  const { url } = await offsetSource();
  const resume = (cursor: string) =>
    stac.gather({ url, cursor, options: stac.options.parse({}), http: createHttpClient() });

  const pages = resume(`${url}?offset=6`);
  expect((await pages.next()).value).toMatchObject({ entries: [{ remoteId: "g" }] });
  expect((await pages.next()).value).toMatchObject({ coverage: "unproven" });
  await expect(resume(`${url}/forgotten`).next()).rejects.toBeInstanceOf(CursorExpired);
});

test("an empty page in the middle is passed, and a link back to an earlier page is an error", async () => {
  const page = (ids: string, href: string) => ({
    collections: [...ids].map((id) => ({ id })),
    links: [{ rel: "next", href }],
  });
  const { url } = await serveDocuments({ "/1": page("a", "2"), "/2": page("", "3"), "/3": page("b", "2") });
  const { datasets, error } = await readSource(stac, `${url}/1`);
  expect(datasets).toHaveLength(2);
  expect(error).toMatchObject({ code: "repeated-page" });
});

test.each([
  ["what is left, as FROST before 2.2 does", (offset: number) => 7 - offset],
  [
    "what it has sent, as pygeoapi does past 10,000",
    (offset: number) => (offset ? Math.min(offset + 2, 7) : 7),
  ],
])("a total that counts %s has not moved", async (_, total) => {
  const { url } = await serveDocuments({
    "/collections": ({ searchParams }: URL) => {
      const offset = Number(searchParams.get("offset"));
      const links = offset < 6 ? [{ rel: "next", href: `?offset=${offset + 2}` }] : [];
      return {
        collections: [..."abcdefg"].slice(offset, offset + 2).map((id) => ({ id })),
        numberMatched: total(offset),
        links,
      };
    },
  });
  expect(await readSource(ogcApi, `${url}/collections`)).toMatchObject({
    total: 7,
    end: { coverage: "complete" },
  });
});

test("records in no order, of which one comes twice and one never, leave a gap in their collection", async () => {
  const features = (ids: string) => [...ids].map((id) => ({ id }));
  const { url } = await serveDocuments({
    "/collections": { collections: [{ id: "all", itemType: "record" }] },
    "/collections/all/items": {
      features: features("ab"),
      numberMatched: 4,
      links: [{ rel: "next", href: "/more" }],
    },
    "/more": { features: features("bd"), numberMatched: 4 },
  });
  const { gaps } = await readSource(ogcApi, `${url}/collections`, { options: { records: true } });
  expect(gaps).toEqual([expect.stringContaining("announced 4 records but listed only 3")]);
});
