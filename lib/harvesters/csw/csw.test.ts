import type { ServerResponse } from "node:http";
import { describe, expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import mock, { exceptionReport, searchResults } from "@/test/sources/csw";
import geoNetwork, { SEARCH_PATH } from "@/test/sources/geonetwork";
import { misbehave, type Quirk } from "@/test/sources/misbehave";
import { readSource } from "@/test/support/read-source";
import csw from ".";

const FAILURE = exceptionReport("NoApplicableCode", "Index error");
const NO_ISO = exceptionReport("InvalidParameterValue", "Invalid outputSchema");
const RECENTLY = new Date(Date.now() - 60_000);

const start = (quirk?: Quirk, count = 25, pageSize = 10) => misbehave(mock, { count, pageSize }, quirk);
const read = ({ url }: { url: string }, context = {}) =>
  readSource(csw, url, { http: createHttpClient({ retries: 0 }), ...context });
const withNext = (page: string, next: string) => page.replace(/nextRecord="\d+"/, next);

describe("paging", () => {
  test.each<[string, Quirk, number?]>([
    ["the server caps its pages", () => undefined],
    [
      "it caps them but counts on by what was asked",
      (query, usual) => withNext(usual(), `nextRecord="${+query.startPosition + +query.maxRecords}"`),
      // Once, it is asked whether it left the others out.
      4,
    ],
    [
      "nextRecord goes back to 1 at the end",
      (_, usual) => usual().replace('nextRecord="0"', 'nextRecord="1"'),
    ],
    ["nextRecord is missing", (_, usual) => withNext(usual(), "")],
    [
      "nextRecord is past the total",
      (query, usual) =>
        +query.startPosition > 25 ? FAILURE : usual().replace('nextRecord="0"', 'nextRecord="26"'),
    ],
  ])("%s", async (_, quirk, requests = 3) => {
    const source = await start(quirk);
    const { datasets, end } = await read(source);
    expect([datasets.length, end?.coverage, source.requests.length]).toEqual([25, "complete", requests]);
  });

  test("an empty page in the middle is passed, and the listing is incomplete", async () => {
    const { datasets, end } = await read(
      await start((query) => (query.startPosition === "11" ? searchResults([], 25, 21) : undefined)),
    );
    expect([datasets.length, end?.coverage]).toEqual([15, "incomplete"]);
  });

  test("an exception report after 100 records fails the listing", async () => {
    const { datasets, failed, error } = await read(
      await start((query) => (+query.startPosition > 100 ? FAILURE : undefined), 150, 50),
    );
    expect([datasets.length, failed.length]).toEqual([100, 0]);
    expect(error?.message).toContain("Index error");
  });

  test("a total that moves, or a resumed listing, proves no absence", async () => {
    const source = await start(
      (query) => void (query.startPosition === "11" && source.remove("record-000002")),
    );
    expect((await read(source)).end).toMatchObject({
      coverage: "unproven",
      reason: expect.stringContaining("25 to 24"),
    });

    const resumed = csw.gather({
      url: source.url,
      options: csw.options.parse({}),
      http: createHttpClient(),
      cursor: { position: 21, query: { schema: "iso" } },
    });
    expect((await resumed.next()).value).toMatchObject({ entries: { length: 4 } });
    expect((await resumed.next()).value).toMatchObject({ coverage: "unproven" });
  });
});

describe("a record that breaks its page", () => {
  const FAULTS = {
    "an exception": () => FAILURE,
    "status 500": (_page: string, response: Parameters<Quirk>[2]) => response.writeHead(500).end("Oops"),
    "a page cut short": (page: string) => page.slice(0, -200),
  };
  const cases = Object.keys(FAULTS).flatMap((fault) =>
    ["00", "36", "44"].map((number) => [`record-0000${number}`, fault]),
  );

  test.each(cases)("%s, with %s, is skipped and reported alone", async (id, fault) => {
    const source = await start(
      (_, usual, response) => (usual().includes(id) ? FAULTS[fault](usual(), response) : undefined),
      45,
      20,
    );
    const { datasets, failed } = await read(source);
    expect([datasets.length, failed.length]).toEqual([44, 1]);
    expect(failed[0].trail?.place).toContain(`Record ${+id.slice(-2) + 1},`);
    expect(source.requests.length).toBeLessThan(30);
  });

  test("is named when its brief form can be sent", async () => {
    const source = await start((query, usual) =>
      query.elementSetName === "full" && usual().includes("record-000013") ? FAILURE : undefined,
    );
    expect((await read(source)).failed).toMatchObject([{ remoteId: "record-000013" }]);
  });
});

describe("what is asked for", () => {
  test("a refused sort is tried in GeoNetwork's spelling, then given up", async () => {
    const source = await start((query) => (query.sortBy === "dc:identifier:A" ? FAILURE : undefined));
    expect((await read(source)).datasets).toHaveLength(25);
    expect(source.requests.at(-1)?.searchParams.get("sortBy")).toBe("identifier:A");
    expect((await read(await start((query) => (query.sortBy ? FAILURE : undefined)))).end?.coverage).toBe(
      "complete",
    );
  });

  test("Dublin Core is used when the catalog says that it has no ISO, unless ISO is already in use", async () => {
    const source = await start((query) => (query.typeNames === "gmd:MD_Metadata" ? NO_ISO : undefined));
    expect(await read(source)).toMatchObject({ datasets: { length: 25 }, end: { memory: "dublin-core" } });
    expect(await read(source, { memory: "iso" })).toMatchObject({
      items: [],
      error: { code: "source-exception" },
    });
  });

  test("a passing failure does not switch the format", async () => {
    const source = await start((query) => (query.typeNames === "gmd:MD_Metadata" ? FAILURE : undefined));
    expect(await read(source)).toMatchObject({ items: [], error: { code: "source-exception" } });
  });

  test("changes are asked for by date, and everything is listed where that is refused", async () => {
    let refuses = false;
    const source = await start((query) => (refuses && query.constraint ? FAILURE : undefined));
    source.put({ id: "record-000003", title: "Edited" });
    expect(await read(source, { since: RECENTLY })).toMatchObject({
      datasets: [{ document: { title: "Edited" } }],
      end: { coverage: "changes" },
    });
    refuses = true;
    expect(await read(source, { since: RECENTLY })).toMatchObject({
      datasets: { length: 25 },
      end: { coverage: "complete" },
    });
  });

  test("the user's filter is never given up", async () => {
    const source = await start((query) => (query.constraint ? FAILURE : undefined));
    const { items, error } = await read(source, {
      since: RECENTLY,
      options: { filter: "AnyText like '%soil%'" },
    });
    expect([items, error?.message]).toEqual([[], expect.stringContaining("Index error")]);
  });

  test("a filter in the URL holds for a regular run too", async () => {
    const source = await start();
    await read({ url: `${source.url}?CONSTRAINT=Subject='soil'` }, { since: RECENTLY });
    expect(source.requests[0].searchParams.get("constraint")).toMatch(/^Subject='soil' and Modified/);
  });

  test("a pasted request is replaced and the endpoint's own parameters stay", async () => {
    const source = await start();
    await read({ url: `${source.url}?node=a&SERVICE=CSW&REQUEST=GetRecordById&ID=x` });
    expect(source.requests[0].search).toMatch(/^\?node=a&service=CSW&(?!.*(REQUEST|ID)=)/);
  });
});

test("is detected from the host's home page", async () => {
  const source = await start();
  const found = await csw.detect!({ url: new URL(source.origin), http: createHttpClient() });
  expect(found).toMatchObject([{ url: source.url, title: "District geocatalog" }]);
});

describe("GeoNetwork", () => {
  const ODD = /<gmd:MD_Metadata(?:(?!<gmd:MD_Metadata)[^])*?record-00000[1-7][^]*?<\/gmd:MD_Metadata>/g;
  const NO_FORM = exceptionReport(
    "NoApplicableCode",
    "OutputSchema 'gmd' not supported for metadata with '102' (iso19110)",
  );
  /** Of seven records that have no ISO form, the first is a dataset in Dublin Core and the rest are feature catalogues. */
  const typed = (page: string) => page.replace(/(record-00000[2-7].*?<dc:type>)dataset/g, "$1featureCatalog");

  test.each<[string, Quirk]>([
    ["3 puts a comment in its place", (_, usual) => typed(usual().replace(ODD, "<!-- no gmd form -->"))],
    ["4 fails its whole page", (_, usual) => (usual().match(ODD) ? NO_FORM : typed(usual()))],
  ])("%s: a record with no ISO form is read in Dublin Core", async (_, quirk) => {
    const source = await start(quirk);
    expect(await read(source)).toMatchObject({
      datasets: { length: 19 },
      skipped: { length: 6 },
      failed: [],
      end: { coverage: "complete", memory: "iso" },
    });
    expect(await read(source, { options: { schema: "iso" } })).toMatchObject({
      failed: [{ remoteId: "record-000001" }],
      end: { coverage: "complete" },
    });
  });

  test("4.4.3 gives the size of a page as its total, which proves nothing", async () => {
    const quirk: Quirk = ({ maxRecords }, usual) =>
      withNext(usual(), 'nextRecord="0"').replace(/Matched="\d+"/, `Matched="${maxRecords}"`);
    const { end } = await read(await start(quirk, 25, 100), { options: { pageSize: 10 } });
    expect(end).toMatchObject({ coverage: "incomplete", reason: expect.stringContaining("4.4.3") });
    expect((await read(await start(undefined, 10), { options: { pageSize: 10 } })).end?.coverage).toBe(
      "complete",
    );
  });

  describe("names by its own search what CSW cannot reach", () => {
    const onePage: Quirk = ({ request, maxRecords }, usual) =>
      request === "GetRecords"
        ? Promise.resolve(usual()).then((page) =>
            withNext(page, 'nextRecord="0"').replace(/Matched="\d+"/, `Matched="${maxRecords}"`),
          )
        : undefined;
    const harvest = async (quirk: Quirk, options = {}) => {
      const source = await misbehave(geoNetwork, { count: 25 }, quirk);
      return { source, ...(await read(source, { options: { pageSize: 10, ...options } })) };
    };

    test("and reads only those, one by one", async () => {
      const { source, items, datasets, end } = await harvest(onePage);
      expect([items.length, datasets.length, end?.coverage]).toEqual([25, 25, "complete"]);
      expect(source.requests.filter(({ search }) => search.includes("GetRecordById"))).toHaveLength(15);
    });

    test("but not past a filter, which that search would ignore", async () => {
      const { datasets, end } = await harvest(onePage, { filter: "AnyText like 'a'" });
      expect([datasets.length, end?.coverage]).toEqual([10, "incomplete"]);
    });

    test.each([
      ["is closed", (response: ServerResponse) => response.writeHead(403).end()],
      ["ran out of time", () => ({ timed_out: true, hits: { total: { value: 0 }, hits: [] } })],
      ["lost a shard", () => ({ _shards: { failed: 1 }, hits: { total: { value: 0 }, hits: [] } })],
    ])("and proves nothing by one that %s", async (_, answer) => {
      const { end } = await harvest((query, usual, response, url) =>
        url.pathname === SEARCH_PATH ? answer(response) : onePage(query, usual, response, url),
      );
      expect(end).toMatchObject({ coverage: "incomplete", reason: expect.stringContaining("4.4.3") });
    });
  });

  test("4.0 stops its total at 10,000, and the rest are reached by date", async () => {
    const source = await misbehave(mock, { count: 10_200, searchWindow: 15_000 }, (_, usual) =>
      usual().replace(/Matched="\d{5}"/, 'Matched="10000"'),
    );
    const { datasets, end } = await read(source, { options: { schema: "dublin-core", pageSize: 500 } });
    expect([datasets.length, end?.coverage]).toEqual([10_200, "complete"]);
  });

  test("a record that was made private is gone", async () => {
    const { url } = await start(() =>
      exceptionReport("NoApplicableCode", "OperationNotAllowedEx : Operation not allowed"),
    );
    const context = { url, options: csw.options.parse({}), http: createHttpClient() };
    for await (const page of csw.reread!([{ remoteId: "a" }], context)) expect(page.entries).toEqual([]);
    expect.assertions(1);
  });
});

test("conditions are joined by one spelling of and, as pycsw needs, and literals keep theirs", async () => {
  const source = await start();
  await read(source, { since: RECENTLY, options: { filter: "a = 'x AND y' AND b = 'z'" } });
  expect(source.requests[0]!.searchParams.get("constraint")).toMatch(
    /^a = 'x AND y' and b = 'z' and Modified/,
  );
});
