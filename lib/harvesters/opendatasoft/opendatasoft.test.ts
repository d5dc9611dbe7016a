import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { misbehave } from "@/test/sources/misbehave";
import portal, { odsDataset } from "@/test/sources/opendatasoft";
import { mockRecord } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { scenario } from "@/test/support/scenario";
import { serveInTest } from "@/test/support/serve-in-test";
import { useDatabase } from "@/test/support/database";
import opendatasoft from ".";
import { catalogAround } from "./addresses";

useDatabase();

const since = new Date("2025-01-01");

async function read(results: object[], options = {}) {
  const { url } = await serveInTest(() => ({ total_count: results.length, results }));
  return { url, ...(await readSource(opendatasoft, url, { options })) };
}

test("a table gives its exports, its files and all of its templates", async () => {
  const { url, datasets } = await read([
    {
      dataset_id: "arbres",
      dataset_uid: "da_1",
      has_records: true,
      features: ["geo"],
      fields: [
        { name: "essence", label: "Essence" },
        { name: "hauteur", description: "En mètres" },
      ],
      attachments: [
        { id: "notice_pdf", title: "Notice", mimetype: "application/pdf", url: "odsfile://n.pdf" },
      ],
      metas: {
        dcat: {
          creator: "Espaces verts",
          contact_email: "a@example.org",
          temporal: "2010/2020",
          accrualperiodicity: "Annuel",
        },
        custom: { budget: 12, publisher: "Service 4" },
        default: {
          title: "Arbres",
          title_en: "Trees",
          keyword: ["nature"],
          language: "fr",
          publisher: "Ville",
          license_url: "https://example.org/licence",
          attributions: ["IGN"],
          references: "https://example.org/inventaire",
          territory: ["Lyon"],
          bbox: {
            type: "Feature",
            geometry: {
              type: "Polygon",
              coordinates: [
                [
                  [4, 45],
                  [5, 46],
                ],
              ],
            },
          },
          records_count: 187,
        },
      },
    },
  ]);
  const { remoteId, document, warnings } = datasets[0]!;
  const api = `${url}/api/explore/v2.1/catalog/datasets/arbres`;
  expect([remoteId, warnings]).toEqual(["da_1", []]);
  expect(document).toMatchObject({
    translations: { en: { title: "Trees" } },
    publisher: { name: "Ville" },
    creators: [{ name: "Espaces verts" }],
    contacts: [{ email: "a@example.org" }],
    license: { url: "https://example.org/licence" },
    rights: "IGN",
    updateFrequency: "annual",
    spatial: { bbox: [4, 45, 5, 46], place: "Lyon" },
    temporal: { start: "2010", end: "2020" },
    relations: [{ type: "references", target: "https://example.org/inventaire" }],
    landingPage: `${url}/explore/dataset/arbres/`,
  });
  expect(document.extras).toEqual({
    budget: "12",
    "custom.publisher": "Service 4",
    columns: "Essence, hauteur",
    columnDescriptions: "hauteur: En mètres",
    temporal: "2010/2020",
  });
  expect(
    document.distributions.map((file) => (file.downloadUrl ?? file.accessUrl)?.replace(api, "")),
  ).toEqual([
    ...["csv", "json", "xlsx", "parquet", "geojson", "shp", "kml"].map((format) => `/exports/${format}`),
    "/records",
    "/attachments/notice_pdf",
  ]);
});

test("a hub's dataset leads to its own portal, and hidden rows have no export", async () => {
  const metas = {
    default: { federated: true, source_domain_address: "data.example.org", source_dataset: "parks" },
  };
  const results = [
    { dataset_id: "parks@example", has_records: true, metas },
    { dataset_id: "closed", has_records: true, data_visible: false },
  ];
  const [parks, closed] = (await read(results)).datasets.map(({ document }) => document);
  expect(parks?.identifiers).toEqual(["https://data.example.org/explore/dataset/parks/"]);
  expect(parks?.distributions[0]?.downloadUrl).toBe(
    "https://data.example.org/api/explore/v2.1/catalog/datasets/parks/exports/csv",
  );
  expect(closed).toMatchObject({ accessRights: "restricted", distributions: [] });
  expect((await read(results, { federated: false })).skipped).toMatchObject([{ remoteId: "parks@example" }]);
});

test("what only a key can see is left out unless it is asked for", async () => {
  const results = [{ dataset_id: "payroll", visibility: "restricted" }];
  expect(await read(results)).toMatchObject({ datasets: [], skipped: [{ remoteId: "payroll" }] });
  expect((await read(results, { restricted: true })).datasets[0]?.document.accessRights).toBe("restricted");
});

test("a catalog whose last page offsets cannot reach is exported, within its scope", async () => {
  const { url, requests } = await misbehave(portal, { count: 9901 });
  const { items, end } = await readSource(opendatasoft, `${url}/explore/?refine.theme=Air`);
  expect([new Set(items.map(({ remoteId }) => remoteId)).size, items.length, end?.coverage]).toEqual([
    9901,
    9901,
    "complete",
  ]);
  expect(requests.map(({ searchParams }) => searchParams.get("refine"))).toEqual(["theme:Air", "theme:Air"]);
});

test("an export that falls short of the portal's count is not taken for complete", async () => {
  const results = [odsDataset(mockRecord(0))];
  const { url } = await serveInTest(({ pathname }) =>
    pathname.endsWith("/exports/json") ? results : { total_count: 12_000, results },
  );
  const { datasets, end } = await readSource(opendatasoft, url);
  expect([datasets.length, end?.coverage]).toEqual([1, "incomplete"]);
});

test("an edit that leaves `modified` alone is among the changes", async () => {
  const source = await misbehave(portal, { count: 30 });
  source.put({ id: mockRecord(7).id, title: "Edited" });
  expect(await readSource(opendatasoft, source.url, { since })).toMatchObject({
    datasets: [{ document: { title: "Edited", modified: "2021-03-01T09:00:00Z" } }],
    end: { coverage: "changes", wholeTotal: 30 },
  });
});

test("a portal that refuses the dates is read whole", async () => {
  const { url } = await misbehave(portal, { count: 3 }, ({ where }, _, response) =>
    where ? ((response.statusCode = 400), { message: "Unknown field" }) : undefined,
  );
  const { datasets, end } = await readSource(opendatasoft, url, { since });
  expect([datasets.length, end?.coverage]).toEqual([3, "complete"]);
});

test("a spent quota is reported with the time of its renewal", async () => {
  const { url } = await serveInTest((_, response) => {
    response.statusCode = 429;
    return { errorcode: 10002, reset_time: "2030-01-26T00:00:00Z", limit_time_unit: "day", call_limit: 5000 };
  });
  const { error } = await readSource(opendatasoft, url, { http: createHttpClient({ retries: 0 }) });
  expect(error).toMatchObject({
    code: "rate-limited",
    remedy: "retry",
    message: expect.stringContaining("until 2030-01-26"),
  });
});

test("more rows make no revision, and a new name makes no new dataset", async () => {
  const dataset = odsDataset(mockRecord(0));
  const mock = { path: "", handler: () => () => ({ total_count: 1, results: [dataset] }) };
  const { full } = await scenario({}, { protocol: "opendatasoft" }, mock);
  await full();
  Object.assign(dataset.metas.default, { records_count: 99, data_processed: "2030-01-01T00:00:00+00:00" });
  expect((await full()).counts).toMatchObject({ unchanged: 1 });
  dataset.dataset_id = "renamed";
  expect((await full()).counts).toMatchObject({ added: 0, updated: 1, withdrawn: 0 });
});

test("a search's filters are the scope, and a dataset's page has none", async () => {
  const source = await misbehave(portal, { count: 1 });
  const detect = (path: string) =>
    opendatasoft.detect!({ url: new URL(source.url + path), http: createHttpClient() });
  expect(await detect("/explore/dataset/trees/table/?refine.city=Lyon")).toMatchObject([
    { url: source.url, confidence: 0.96 },
  ]);

  const [search] = await detect(
    "/explore/?sort=modified&refine.publisher=A%26B&refine.theme=Air&exclude.keyword=old",
  );
  await readSource(opendatasoft, search!.url);
  const { searchParams } = source.requests.at(-1)!;
  expect([searchParams.getAll("refine"), searchParams.get("exclude")]).toEqual([
    ["publisher:A&B", "theme:Air"],
    "keyword:old",
  ]);
});

test("the hub is refused without a filter, and its dataset's page names a portal", () => {
  const refuse = (path: string) =>
    opendatasoft.refuse!({ url: `https://data.opendatasoft.com${path}`, options: {} });
  expect(refuse("/explore/?exclude.theme=Air")).toMatchObject({ code: "harvesters.opendatasoft.needsScope" });
  expect(refuse("/explore/?refine.publisher=Ville")).toBeUndefined();
  expect(catalogAround(new URL("https://data.opendatasoft.com/explore/dataset/parks%40ville/map/"))).toBe(
    "https://ville.opendatasoft.com",
  );
});
