import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Rows } from "@/lib/db";
import { datasetUri } from "@/lib/feeds/identity";
import { findHarvester } from "@/lib/harvesters/registry";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { overrideFields } from "@/lib/review/override-fields";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { readSource } from "../support/read-source";
import type { LoopbackServer } from "../support/serve";
import { servePortal } from "./portal";

useDatabase();

const ITEMS = "/ogc/collections/catalog/items";
let portal: LoopbackServer;
let [alps, , , series]: Rows.Dataset[] = [];

beforeAll(async () => {
  portal = await servePortal();
  const drafts: Parameters<typeof seedDatasets>[1] = [
    {
      title: "Alps",
      description: "Snow depth by day",
      identifiers: ["doi:10.5555/Snow", "A-1"],
      spatial: { bbox: [5, 45, 11, 48] },
      temporal: { start: "2001", end: "2003-02" },
      relations: [{ type: "inSeries", target: "winters" }],
    },
    {
      title: "Fiji",
      description: "Depth of snow, if any",
      spatial: { bbox: [177, -20, -178, -15] },
      temporal: { start: "2010-05-01T06:00:00Z" },
      identifiers: ["secret-name"],
    },
    {
      title: "Maps",
      kind: "service",
      service: { endpointUrl: "https://maps.example.org/wms" },
      relations: [{ type: "servesDataset", target: "A-1" }],
    },
    { title: "Winters", remoteId: "winters", kind: "series", keywords: ["snow"], temporal: { end: "1999" } },
  ];
  const repository = await createRepository();
  const datasets: Rows.Dataset[] = [];
  for (const draft of drafts) {
    // Ids are in order of time, to the millisecond.
    await sleep(2);
    datasets.push(...(await seedDatasets(repository, [draft])));
  }
  [alps, , , series] = datasets;
  await overrideFields(COMMAND_LINE, { id: datasets[1].id, overrides: { identifiers: [] } });
});
afterAll(() => portal.close());

const get = (path: string) => fetch(new URL(path, portal.url));
const json = async (path: string) => (await get(path)).json();
const titlesIn = ({ features }) => features.map(({ properties }) => properties.title);
const hrefOf = ({ links }, rel: string) => links.find((link) => link.rel === rel)?.href;

it("leads from its landing page to everything that it serves, each with the type that its link gives", async () => {
  const reached = new Map([[`${portal.url}/ogc`, "application/json"]]);
  for (const [url, type] of reached) {
    const reply = await get(url);
    expect([reply.status, reply.headers.get("content-type")], url).toEqual([200, `${type}; charset=utf-8`]);
    const { links = [], features = [] } = await reply.json();
    for (const { href, type } of [...links, ...(features[0]?.links ?? [])])
      if (href.startsWith(`${portal.url}/ogc`)) reached.set(href, type);
    if (url.endsWith("/collections")) reached.set(`${url}/catalog`, "application/json");
  }
  const { servers, paths } = await json("/ogc/api");
  const described = Object.keys(paths).map((path) => servers[0].url + path.replace("{recordId}", alps.id));
  expect([...reached.keys()].sort()).toEqual(described.map((url) => url.replace(/\/$/, "")).sort());
  expect(paths["/collections/catalog/items"].get.parameters).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        name: "ids",
        explode: false,
        schema: { type: "array", items: { type: "string" } },
      }),
      expect.objectContaining({ name: "hvd" }),
    ]),
  );
});

it.each([
  ["q=snow+depth", "Alps"],
  ["q=snow+depth,maps", "Alps Maps"],
  ['q="depth+of"+snow', "Fiji"],
  ["q=snow", "Winters Fiji Alps"],
  ["type=series,service", "Maps Winters"],
  ["type=map", ""],
  ["ids=", ""],
  ["externalIds=https://doi.org/10.5555/snow", "Alps"],
  ["externalIds=A-1,other", "Alps"],
  ["externalIds=secret-name,Fiji", ""],
  ["bbox=179,-18,-179,-17", "Fiji Maps Winters"],
  ["bbox=0,40,-10,6,46,100&kind=dataset", "Alps"],
  ["datetime=2003-02-28T23:59:59Z", "Alps Maps"],
  ["datetime=2003-03-01/..", "Fiji Maps"],
  ["datetime=/2001-01-01T00:00:00Z", "Alps Maps Winters"],
  ["datetime=2000-01-01/2000-12-31", "Maps"],
  ["sortby=-title&offset=1&limit=2", "Maps Fiji"],
  ["sortby=-updated,%2Btitle&limit=1", "Fiji"],
  ["limit=1000000&f=json", "Alps Fiji Maps Winters"],
])("finds by %s", async (query, expected) => {
  expect(titlesIn(await json(`${ITEMS}?${query}`)).join(" ")).toBe(expected);
});

it("finds a record by its id, and by its URI here", async () => {
  expect(titlesIn(await json(`${ITEMS}?ids=${series.id},${alps.id},other`))).toEqual(["Alps", "Winters"]);
  expect(titlesIn(await json(`${ITEMS}?externalIds=${datasetUri(alps.id)}`))).toEqual(["Alps"]);
});

it.each(["", "&sortby=-title", "&offset=1"])("pages by its next links, from limit=1%s", async (query) => {
  const whole = await json(`${ITEMS}?${query}`);
  const titles = [];
  for (let url = `${ITEMS}?limit=1${query}`; url;) {
    const page = await json(url);
    expect(page).toMatchObject({ numberMatched: 4, numberReturned: 1 });
    titles.push(...titlesIn(page));
    url = hrefOf(page, "next");
  }
  expect(titles).toEqual(titlesIn(whole));
});

it.each([
  [`${ITEMS}?filter=title='x'`, 400, "filter"],
  [`${ITEMS}?bbox=1,2,3`, 400, "bbox"],
  [`${ITEMS}?datetime=../..`, 400, "datetime"],
  [`${ITEMS}?datetime=2020-01-01/2019-01-01`, 400, "datetime"],
  [`${ITEMS}?sortby=size`, 400, "Sort by"],
  [`${ITEMS}?sortby=title&after=a`, 400, "offset"],
  [`${ITEMS}?limit=0`, 400, "limit"],
  ["/ogc?f=html", 400, "json"],
  ["/ogc/collections?hvd=true", 400, "hvd"],
  ["/ogc/collections/other/items", 404, ITEMS],
  [`${ITEMS}/%00`, 404, "No published dataset"],
])("refuses %s", async (path, status, cause) => {
  const reply = await get(path);
  expect([reply.status, (await reply.json()).detail]).toEqual([status, expect.stringContaining(cause)]);
});

it("writes periods as whole days or instants", async () => {
  expect((await json(ITEMS)).features.map(({ time }) => time?.interval)).toEqual([
    ["2001-01-01", "2003-02-28"],
    ["2010-05-01T06:00:00Z", ".."],
    undefined,
    ["..", "1999-12-31"],
  ]);
});

it("gives a second portal its series and services, with relations that name them there", async () => {
  const harvester = await findHarvester("ogc-api");
  const { datasets } = await readSource(harvester, `${portal.url}/ogc`, { options: { records: true } });
  expect(datasets.map(({ document }) => document)).toMatchObject([
    {
      identifiers: expect.arrayContaining([datasetUri(alps.id)]),
      relations: [{ type: "inSeries", target: datasetUri(series.id) }],
    },
    { title: "Fiji" },
    {
      kind: "service",
      service: { endpointUrl: "https://maps.example.org/wms" },
      relations: [{ type: "servesDataset", target: datasetUri(alps.id) }],
    },
    { kind: "series", identifiers: expect.arrayContaining([datasetUri(series.id)]) },
  ]);
});
