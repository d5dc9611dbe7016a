import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { misbehave } from "@/test/sources/misbehave";
import { pxwebVersion1, pxwebVersion2 } from "@/test/sources/pxweb";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import pxweb from ".";
import { endpointOf } from "./endpoint";
import { tableToDataset } from "./to-dataset";

const VERSIONS = { 1: pxwebVersion1, 2: pxwebVersion2 };

test.each([
  ["/api/v2/tables/TAB1/metadata?lang=en", 2, "/api/v2", undefined],
  ["/api/pxwebapi/v2/config", 2, "/api/pxwebapi/v2", undefined],
  ["/api/v0/no/table/be", 1, "/api/v0/no", ["table", "be"]],
  ["/OV0104/v1/doris/sv/ssd/", 1, "/OV0104/v1/doris/sv", ["ssd"]],
  ["/PXWeb/api/v1/en/V%C3%A4est%C3%B6/11ra.px", 1, "/PXWeb/api/v1/en", ["Väestö"]],
  ["/PXWeb/pxweb/fi/Stat/Stat__be/11ra.px/", 1, "/PXWeb/api/v1/fi", ["Stat"]],
])("%s is an address of version %i", (pasted, version, root, path) => {
  const origin = "https://statistics.example.org";
  expect(endpointOf(origin + pasted)).toMatchObject({ version, root: origin + root, ...(path && { path }) });
});

test.each([
  [2, "/", "/api/v2"],
  [2, "/en/table/TAB1", "/api/v2"],
  [1, "/", "/PXWeb/api/v1/sv"],
  [1, "/PXWeb/pxweb/sv/Stat/Stat__F0/table.px/", "/PXWeb/api/v1/sv/Stat"],
] as const)("version %i is detected from %s", async (version, pasted, path) => {
  const { origin, requests } = await misbehave(VERSIONS[version](), {});
  const http = createHttpClient();
  const page = (await http.get(origin)).text();
  expect(await pxweb.detect?.({ url: new URL(origin + pasted), page, http })).toMatchObject([
    { url: origin + path },
  ]);
  expect(requests.length).toBeLessThanOrEqual(1 + 4);
});

test.each([1, 2] as const)(
  "version %i keeps to the rate that it states, for tables' metadata too",
  async (version) => {
    const { url } = await misbehave(VERSIONS[version]({ calls: 30, seconds: 10 }), {
      count: 12,
      pageSize: 10,
    });
    const delays: number[] = [];
    const http = createHttpClient({
      gate: { enter: async (_host, delayMs) => (delays.push(delayMs), () => {}) },
    });
    expect((await readSource(pxweb, url, { http, options: { notes: true } })).datasets).toHaveLength(12);
    expect(delays.length).toBeGreaterThan(12);
    expect(Math.min(...delays.slice(1))).toBeGreaterThan(10_000 / 30);
  },
);

test("version 2 lists closed series too, and gives notes and contacts when asked", async () => {
  const { url } = await misbehave(pxwebVersion2(), { count: 10 });
  const { datasets } = await readSource(pxweb, url, { options: { notes: true, language: "sv" } });
  expect(datasets[9]?.document).toMatchObject({ updateFrequency: "never", extras: { discontinued: "true" } });
  expect(datasets[0]?.document).toMatchObject({
    description: "Small figures are rounded.",
    keywords: ["region", "sex", "contents", "quarter"],
    themes: ["Subject 0"],
    groups: [{ id: "S0" }, { id: "S001", title: "Survey 0" }],
    publisher: { name: "Statistics Example" },
    contacts: [{ name: "Statistics desk", email: "desk@example.org" }],
    license: { url: "https://creativecommons.org/publicdomain/zero/1.0/" },
    languages: ["sv"],
    temporal: { start: "2015-04", end: "2023-12" },
    resolution: { duration: "P3M" },
    distributions: [
      {
        downloadUrl: undefined,
        accessUrl: `${url}/tables/record-000000/data?lang=sv`,
        service: { endpointUrl: url },
      },
    ],
    extras: { "official-statistics": "true" },
  });
});

test("version 2 asks for the last days' changes, and refuses a language that the site lacks", async () => {
  const source = await misbehave(pxwebVersion2(), { count: 5 });
  source.put({ id: "new" });
  const { datasets, end } = await readSource(pxweb, source.url, { since: new Date(Date.now() - 3_600_000) });
  expect([datasets.length, end]).toEqual([1, { coverage: "changes", wholeTotal: 6 }]);
  expect((await readSource(pxweb, source.url, { options: { language: "de" } })).error?.message).toContain(
    "en, sv",
  );
});

test.each([
  ["2015M04", "2026M03", "2015-04", "2026-03"],
  ["2015H2", "2016H1", "2015-07", "2016-06"],
  ["2015V07", "2016U52", "2015", "2016"],
  ["2015/2016", "2019-2020", "2015", "2020"],
  ["2015", "2024*", "2015", "2024"],
  ["Spring", "Autumn", undefined, undefined],
])("the periods %s to %s", (firstPeriod, lastPeriod, start, end) => {
  const listed = { label: "Births", firstPeriod, lastPeriod };
  const { temporal } = normaliseDataset(
    tableToDataset({ version: 2, url: "https://example.org/api/v2/tables/1", listed }),
  );
  expect([temporal?.start, temporal?.end]).toEqual([start, end]);
});

test("version 1 gives a table once, keeps namesakes apart, and names a folder that it cannot read", async () => {
  const table = (id: string, text: string) => ({ id, type: "t", text, updated: "2024-03-01T08:00:00" });
  const metadata = {
    title: "Births by year",
    variables: [{ text: "year", time: true, values: ["0", "1"], valueTexts: ["2021", "2020"] }],
  };
  const { url } = await serveDocuments({
    "/api/v1/en": { maxValues: 1000 },
    "/api/v1/en/db": ["a", "b", "shut"].map((id) => ({ id, type: "l", text: `Subject ${id}` })),
    "/api/v1/en/db/a": [
      { id: "H", type: "h" },
      table("1.px", "Births <em>[B1]</em>"),
      table("2.px", "Deaths"),
    ],
    "/api/v1/en/db/b": [
      table("1.px", "Births <em>[B1]</em>"),
      table("2.px", "Prices"),
      { type: "t", text: "No id" },
    ],
    "/api/v1/en/db/a/1.px": metadata,
    "/api/v1/en/db/a/2.px": metadata,
    "/api/v1/en/db/b/2.px": metadata,
  });
  const { datasets, failed, gaps } = await readSource(pxweb, `${url}/api/v1/en/db`);
  expect(datasets.map(({ remoteId, document }) => [remoteId, document.title])).toEqual([
    ["db/1.px", "Births [B1]"],
    ["db/2.px", "Deaths"],
    ["db/b/2.px", "Prices"],
  ]);
  expect(datasets[0]?.document).toMatchObject({
    description: "Births by year",
    themes: ["Subject a"],
    modified: "2024-03-01",
    temporal: { start: "2020", end: "2021" },
  });
  expect([failed.length, gaps]).toEqual([1, [expect.stringContaining("db/shut/")]]);
});
