import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Rows } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { overrideFields } from "@/lib/review/override-fields";
import { parseXml } from "@/lib/xml/parse";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import type { LoopbackServer } from "../support/serve";
import { servePortal } from "./portal";

useDatabase();

const ISO = "http://www.isotc211.org/2005/gmd";
/** More than are read without asking the database first, and more than a page. */
const PLAIN = 520;
let portal: LoopbackServer;
let [alps, fiji]: Rows.Dataset[] = [];

beforeAll(async () => {
  portal = await servePortal();
  const repository = await createRepository();
  const drafts: Parameters<typeof seedDatasets>[1] = [
    {
      title: "Alps",
      translations: { de: { title: "Die Älpler's 100%" } },
      description: "Snow depth by day",
      keywords: ["Snow cover"],
      themes: ["climatologyMeteorologyAtmosphere"],
      languages: ["de"],
      identifiers: ["A-1"],
      issued: "2020-05-06",
      resolution: { scale: 25_000 },
      spatial: { bbox: [5, 45, 11, 48] },
      distributions: [{ downloadUrl: "https://example.org/alps.csv", format: "CSV" }],
    },
    {
      title: "Unwanted name",
      description: "Unwanted words",
      issued: "2022",
      spatial: { bbox: [177, -20, -178, -15] },
    },
    { title: "Maps", kind: "service", service: { type: "view", endpointUrl: "https://example.org/wms" } },
    { title: "Winters", kind: "series", keywords: ["snow"] },
  ];
  const datasets: Rows.Dataset[] = [];
  for (const draft of drafts) {
    // Ids are in order of time, to the millisecond.
    await sleep(2);
    datasets.push(...(await seedDatasets(repository, [draft])));
  }
  [alps, fiji] = datasets;
  await overrideFields(COMMAND_LINE, {
    id: fiji.id,
    overrides: { title: "Fiji", description: "Round islands" },
  });
  await seedDatasets(
    repository,
    Array.from({ length: PLAIN }, (_, index) => ({ title: `Plain ${index}` })),
  );
});
afterAll(() => portal.close());

async function ask(request: Record<string, string | number> | string | Buffer, path = "/csw") {
  const reply =
    typeof request === "string" || Buffer.isBuffer(request)
      ? await fetch(portal.url + path, { method: "POST", body: request })
      : await fetch(`${portal.url}${path}?${new URLSearchParams(request as Record<string, string>)}`);
  return { status: reply.status, root: parseXml(await reply.text()) };
}

const RESULTS = { request: "GetRecords", resultType: "results" };

async function titles(request: Parameters<typeof ask>[0]) {
  const { root } = await ask(request);
  expect(root.text("Exception/ExceptionText")).toBeUndefined();
  return root.all("SearchResults/*").map((record) => record.text("title"));
}

/** As clients send it, with prefixes that are never declared. */
const getRecords = (filter: string, more = "") =>
  `<csw:GetRecords service="CSW" version="2.0.2" resultType="results"><csw:Query typeNames="csw:Record">
    <csw:Constraint version="1.1.0"><ogc:Filter>${filter}</ogc:Filter></csw:Constraint>${more}
  </csw:Query></csw:GetRecords>`;
const test = (operator: string, name: string, value: string, attributes = "") =>
  `<ogc:PropertyIs${operator} ${attributes}><ogc:PropertyName>${name}</ogc:PropertyName>
    <ogc:Literal>${value}</ogc:Literal></ogc:PropertyIs${operator}>`;
const box = (lower: string, upper: string, attributes = "") =>
  `<ogc:BBOX><ogc:PropertyName>ows:BoundingBox</ogc:PropertyName><gml:Envelope ${attributes}>
    <gml:lowerCorner>${lower}</gml:lowerCorner><gml:upperCorner>${upper}</gml:upperCorner></gml:Envelope></ogc:BBOX>`;

describe("a constraint in CQL and as a filter", () => {
  it.each([
    ["AnyText like 'depth snow'", test("Like", "csw:AnyText", "depth snow"), ["Alps"]],
    ["anytext LIKE '%SNOW%'", test("Like", "AnyText", "*SNOW*", 'wildCard="*"'), ["Alps", "Winters"]],
    ["AnyText like '%now%ay'", test("Like", "AnyText", "%now%ay"), ["Alps"]],
    ["dc:title like '_IJ%'", test("Like", "dc:title", "?IJ*", 'wildCard="*" singleChar="?"'), ["Fiji"]],
    ["title like '%unwanted%'", test("Like", "Title", "%unwanted%"), []],
    ["title like '%älpler''s 100\\%'", test("Like", "Title", "%älpler's 100!%", 'escapeChar="!"'), ["Alps"]],
    ["Abstract like '%OUND ISL%'", test("Like", "dct:abstract", "%OUND ISL%"), ["Fiji"]],
    ["Abstract like '%unwanted%'", test("Like", "dct:abstract", "%unwanted%"), []],
    ["Subject = 'snow'", test("EqualTo", "dc:subject", "snow"), ["Winters"]],
    ["Format = 'csv'", test("EqualTo", "dc:format", "csv"), ["Alps"]],
    ["Language = 'ger'", test("EqualTo", "apiso:Language", "ger"), ["Alps"]],
    ["ServiceType = 'view'", test("EqualTo", "apiso:ServiceType", "view"), ["Maps"]],
    ["TopicCategory like 'climat%'", test("Like", "TopicCategory", "climat%"), ["Alps"]],
    ["Identifier = 'A-1'", '<ogc:FeatureId fid="A-1"/>', ["Alps"]],
    ["Denominator <= 25000", test("LessThanOrEqualTo", "Denominator", "25000"), ["Alps"]],
    ["Denominator < 25000", test("LessThan", "Denominator", "25000"), []],
    ["PublicationDate > 2020-05-06", test("GreaterThan", "PublicationDate", "2020-05-06"), ["Fiji"]],
    ["PublicationDate <= '2020'", test("LessThanOrEqualTo", "PublicationDate", "2020"), ["Alps"]],
    ["Modified < '2001-01-01'", test("LessThan", "apiso:Modified", "2001-01-01"), []],
    ["type <> 'dataset'", test("NotEqualTo", "dc:type", "dataset"), ["Maps", "Winters"]],
    [
      "type in ('nonGeographicDataset', 'series')",
      `<Or>${test("EqualTo", "apiso:type", "nonGeographicDataset")}${test("EqualTo", "apiso:type", "series")}</Or>`,
      ["Winters"],
    ],
    [
      "AnyText like 'snow' and not (Abstract is not null)",
      `<And>${test("Like", "AnyText", "snow")}${test("Null", "Abstract", "")}</And>`,
      ["Winters"],
    ],
    ["BBOX(the_geom, 6, 46, 7, 47)", box("6 46", "7 47"), ["Alps"]],
    [
      "BBOX(ows:BoundingBox, -18, 178, -17, 179, 'urn:ogc:def:crs:EPSG::4326')",
      box("-18 178", "-17 179", 'srsName="urn:ogc:def:crs:EPSG::4326"'),
      ["Fiji"],
    ],
    [
      "INTERSECTS(BoundingBox, ENVELOPE(-400, 400, 100, -100))",
      box("-400 -100", "400 100"),
      ["Alps", "Fiji"],
    ],
  ])("%s", async (constraint, filter, expected) => {
    expect(await titles({ ...RESULTS, constraint })).toEqual(expected);
    expect(await titles(getRecords(filter))).toEqual(expected);
    expect(await titles({ ...RESULTS, constraint: `<Filter>${filter}</Filter>` })).toEqual(expected);
  });
});

it.each([
  [{ request: "Harvest" }, "OperationNotSupported", "Harvest"],
  [{ request: "GetCapabilities", acceptVersions: "3.0.0" }, "VersionNegotiationFailed", "AcceptVersions"],
  [{ request: "GetRecordById" }, "MissingParameterValue", "Id"],
  [{ ...RESULTS, version: "2.0.1" }, "InvalidParameterValue", "version"],
  [{ ...RESULTS, outputSchema: "fgdc" }, "InvalidParameterValue", "outputSchema"],
  [{ ...RESULTS, typeNames: "rim:Service" }, "InvalidParameterValue", "typeNames"],
  [{ ...RESULTS, maxRecords: -1 }, "InvalidParameterValue", "maxRecords"],
  [{ ...RESULTS, sortBy: "colour" }, "InvalidParameterValue", "SortBy"],
  [{ ...RESULTS, hvd: "true" }, "InvalidParameterValue", "hvd"],
  ...[
    "colour = 'red'",
    "title = 'Alps' title",
    "title > 'A'",
    "Modified > 'soon'",
    "BBOX(the_geom, 1, 2, 3)",
    "BBOX(the_geom, 1, 2, 3, 4, 'EPSG:3857')",
    `${"(".repeat(40)}title = 'a'${")".repeat(40)}`,
    Array.from({ length: 200 }, (_, index) => `title = '${index}'`).join(" OR "),
  ].map((constraint) => [{ ...RESULTS, constraint }, "InvalidParameterValue", "constraint"] as const),
  [getRecords("<ogc:Within/>"), "InvalidParameterValue", "constraint"],
  [getRecords("<ogc:PropertyIsEqualTo/>"), "InvalidParameterValue", "constraint"],
  ["<csw:GetRecords", "NoApplicableCode", "request"],
])("refuses request %#, and names the cause", async (request, code, locator) => {
  const { status, root } = await ask(request);
  const exception = root.one("Exception")!;
  expect([status, exception.attribute("exceptionCode"), exception.attribute("locator")]).toEqual([
    400,
    code,
    locator,
  ]);
});

it("counts unless asked for results, and ends its last page with 0", async () => {
  const page = async (request: Record<string, string | number>) => {
    const results = (await ask(request)).root.one("SearchResults")!;
    const counts = ["numberOfRecordsMatched", "numberOfRecordsReturned", "nextRecord"];
    return [...counts.map((name) => Number(results.attribute(name))), results.all("*").length];
  };
  const all = PLAIN + 4;
  expect(await page({ REQUEST: "getrecords", constraintLanguage: "CQL_TEXT" })).toEqual([all, 0, 1, 0]);
  expect(await page({ ...RESULTS, startPosition: 10 })).toEqual([all, 10, 20, 10]);
  expect(await page({ ...RESULTS, maxRecords: 9999 })).toEqual([all, 500, 501, 500]);
  expect(await page({ ...RESULTS, startPosition: all - 9 })).toEqual([all, 10, 0, 10]);
  expect(await page({ ...RESULTS, startPosition: all + 1 })).toEqual([all, 0, 0, 0]);
});

it("sorts by identifier, title and date", async () => {
  const constraint = "not title like 'Plain%'";
  const sorted = (sortBy: string) => titles({ ...RESULTS, constraint, sortBy });
  expect(await sorted("apiso:Identifier:D")).toEqual(["Winters", "Maps", "Fiji", "Alps"]);
  expect(await sorted("dct:modified:A")).toEqual(["Alps", "Maps", "Winters", "Fiji"]);
  const byTitle = "<SortBy><SortProperty><PropertyName>dc:title</PropertyName><SortOrder>DESC</SortOrder>";
  expect((await titles(getRecords("", `${byTitle}</SortProperty></SortBy>`))).slice(0, 2)).toEqual([
    "Winters",
    "Plain 99",
  ]);
});

it("reads a request in the encoding that it declares, or as a form", async () => {
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>${getRecords(test("Like", "Title", "%Älpler%"))}`;
  expect(await titles(Buffer.from(xml, "latin1"))).toEqual(["Alps"]);
  expect(await titles(String(new URLSearchParams({ ...RESULTS, constraint: "title='Maps'" })))).toEqual([
    "Maps",
  ]);
});

it("gives records by id in each set of both schemas, and none for an unknown id", async () => {
  const byId = async (more: Record<string, string>) =>
    (await ask({ request: "GetRecordById", id: `${fiji.id},nothing,${alps.id}`, ...more })).root.all("*");
  for (const [elementSetName, root] of [
    ["brief", "BriefRecord"],
    ["summary", "SummaryRecord"],
    ["full", "Record"],
  ]) {
    const records = await byId({ elementSetName });
    expect(records.map((record) => [record.name, record.text("identifier")])).toEqual([
      [root, fiji.id],
      [root, alps.id],
    ]);
    const iso = await byId({ elementSetName, outputSchema: ISO });
    expect(iso.map((record) => record.text("fileIdentifier/CharacterString"))).toEqual([fiji.id, alps.id]);
  }
  const [named] = await byId({ elementName: "dc:title,ows:BoundingBox" });
  expect(named.all("*").map(({ name }) => name)).toEqual(["title", "BoundingBox"]);
});

it("names its own address, filter included, and a record of itself for INSPIRE", async () => {
  const { root } = await ask('<csw:GetCapabilities service="CSW"/>', "/csw/kind=service");
  const addresses = root.all("OperationsMetadata/Operation/DCP/HTTP/*").map((one) => one.attribute("href"));
  expect(new Set(addresses)).toEqual(new Set([`${portal.url}/csw/kind=service`]));
  const own = await (await fetch(root.descendants("MetadataUrl")[0].text("URL")!)).text();
  expect(parseXml(own).descendants("serviceType")[0].text("*")).toBe("discovery");
  expect((await ask({ request: "GetRecordById", id: alps.id }, "/csw/kind=service")).root.all("*")).toEqual(
    [],
  );
  expect((await ask({ request: "DescribeRecord" })).root.all("SchemaComponent")).toHaveLength(2);
});

it("finds a title as soon as it has changed, and not as it was", async () => {
  const titled = (title: string) => titles({ ...RESULTS, constraint: `title = '${title}'` });
  expect(await titled("Fiji")).toEqual(["Fiji"]);
  await overrideFields(COMMAND_LINE, { id: fiji.id, overrides: { title: "Viti" } });
  expect([await titled("Fiji"), await titled("Viti")]).toEqual([[], ["Viti"]]);
});
