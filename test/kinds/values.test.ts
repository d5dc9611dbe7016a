import { describe, expect, onTestFinished, test } from "vitest";
import { importEntry } from "@/lib/harvest/listing/import-entry";
import type { Harvester } from "@/lib/harvesters/harvester";
import { findHarvester } from "@/lib/harvesters/registry";
import { parseXml } from "@/lib/xml/parse";
import { TURTLE_PREFIXES } from "../sources/dcat";
import { startSource } from "../sources/source";
import { inWords, readSource } from "../support/read-source";
import { serveDocuments } from "../support/serve-in-test";
import { PROTOCOLS } from "./protocols";

describe.each(PROTOCOLS)("whatever $name maps", ({ id, mock }) => {
  async function read(values: object) {
    const source = await startSource(mock ?? id, { count: 1 });
    onTestFinished(source.close);
    const own = await findHarvester(id);
    const harvester: Harvester = {
      ...own,
      toDataset: (...record) => ({ ...own.toDataset(...record), ...values }),
    };
    return { origin: source.origin, ...(await readSource(harvester, source.url)).datasets[0]! };
  }

  test("is mended where it can be, without a warning", async () => {
    const { document, warnings, origin } = await read({
      issued: "March 2012",
      modified: "4/23/2014",
      spatial: { bbox: [24.5, -124.8, 49.4, -66.9] },
      rights:
        '<DIV STYLE="x"><P><SPAN>Free&nbsp;to <a href="https://example.org/terms">reuse</a>.</SPAN></P><p>Ask &lt;us&gt;.</p></DIV>',
      landingPage: "/pages/1",
      distributions: [{ downloadUrl: "//files.example.org/a.zip" }],
    });
    expect(warnings).toEqual([]);
    expect(document).toMatchObject({
      issued: "2012-03",
      modified: "2014-04-23",
      spatial: { bbox: [-124.8, 24.5, -66.9, 49.4] },
      rights: "Free to reuse (https://example.org/terms).\nAsk <us>.",
      landingPage: `${origin}/pages/1`,
      distributions: [{ downloadUrl: "http://files.example.org/a.zip" }],
    });
  });

  test("is reported, and not shown, where it cannot", async () => {
    const { document, warnings } = await read({
      description: "{{description}}",
      keywords: ["NA", "n/a"],
      license: { title: "N/A" },
      contacts: [{ name: "Desk", email: "mailto:{{orgContactEmail}}" }],
      modified: "3/4/2014",
      temporal: { start: "Spring 2014", end: "present" },
      spatial: { place: "<gml:Curve/>" },
      areas: undefined,
      landingPage: "see our site",
      distributions: [{ title: "File", downloadUrl: "https://example.org/{{id}}.csv", modified: "soon" }],
    });
    expect(JSON.stringify(document)).not.toMatch(/\{\{|"n\/a"|gml:|see our site/i);
    expect(document).toMatchObject({ keywords: ["NA"], contacts: [{ name: "Desk" }], modified: undefined });
    expect(warnings.map((warning) => /“(.*)”/.exec(warning)?.[1] ?? warning).sort()).toEqual([
      "A file's date could not be read, and is left out.",
      ...[
        "Area",
        "Contacts",
        "Description",
        "Distributions",
        "Keywords",
        "Landing page",
        "Licence",
        "Modified",
        "Period",
      ],
    ]);
  });
});

const iso = (citation: string, extent = "") =>
  parseXml(`<MD_Metadata><identificationInfo><MD_DataIdentification><citation><CI_Citation>
    <title><CharacterString>Wells</CharacterString></title>${citation}</CI_Citation></citation>
    <extent><EX_Extent>${extent}</EX_Extent></extent></MD_DataIdentification></identificationInfo></MD_Metadata>`);
const isoDate = (type: string, date: string) =>
  `<date><CI_Date><date><Date>${date}</Date></date><dateType><CI_DateTypeCode codeListValue="${type}"/></dateType></CI_Date></date>`;
const dublinCore = (parts: string) => parseXml(`<Record><title>Wells</title>${parts}</Record>`);
const box = (crs: string, lower: string, upper: string) =>
  dublinCore(
    `<BoundingBox crs="${crs}"><LowerCorner>${lower}</LowerCorner><UpperCorner>${upper}</UpperCorner></BoundingBox>`,
  );

async function imported(protocol: string, raw: unknown) {
  const harvester = await findHarvester(protocol);
  const source = { url: "https://example.org/feeds/data.json", options: harvester.options.parse({}) };
  return inWords(importEntry(harvester, source, { remoteId: "Wells/MapServer", raw }));
}

test.each<[string, unknown, object]>([
  [
    "csw",
    iso(isoDate("released", "2020-01-02") + isoDate("LastRevision", "23.04.2021")),
    { issued: "2020-01-02", modified: "2021-04-23" },
  ],
  ["csw", iso(isoDate("inForce", "2019")), { issued: "2019" }],
  ["csw", box("urn:ogc:def:crs:EPSG::28992", "7 50", "3 53"), { spatial: { bbox: [3, 50, 7, 53] } }],
  ["csw", box("urn:ogc:def:crs:EPSG::4326", "50 3", "53 7"), { spatial: { bbox: [3, 50, 7, 53] } }],
  [
    "csw",
    box("urn:ogc:def:crs:OGC:1.3:CRS84", "177 -18", "-178 -16"),
    { spatial: { bbox: [177, -18, -178, -16] } },
  ],
  [
    "dcat",
    {
      title: "A",
      spatial: [
        [24.5, -124.8],
        [49.4, -66.9],
      ],
    },
    { spatial: { bbox: [-124.8, 24.5, -66.9, 49.4] } },
  ],
  ["dcat", { title: "A", temporal: "2010 to 2015" }, { temporal: { start: "2010", end: "2015" } }],
  ["dcat", { title: "A", temporal: "2016/P1Y" }, { temporal: { start: "2016", end: "2016-12-31" } }],
  [
    "dcat",
    { title: "A", distribution: [{ downloadURL: "files/a.csv" }] },
    { distributions: [{ downloadUrl: "https://example.org/feeds/files/a.csv" }] },
  ],
  [
    "dcat",
    { title: "{{7*7}} and <b>", rights: "Ask <the owner>" },
    { title: "{{7*7}} and <b>", rights: "Ask <the owner>" },
  ],
  [
    "stac",
    {
      id: "a",
      extent: {
        spatial: {
          bbox: [
            [1, 1, 2, 2],
            [5, 5, 6, 6],
          ],
        },
      },
    },
    { spatial: { bbox: [1, 1, 6, 6] } },
  ],
  [
    "stac",
    { id: "a", links: [{ rel: "self", href: "https://example.org/collections" }] },
    { landingPage: "https://example.org/collections/a" },
  ],
])("%s reads its own spellings, case %#", async (protocol, raw, document) => {
  expect(await imported(protocol, raw)).toMatchObject({ document, warnings: [] });
});

test.each<[string, unknown, string]>([
  ["csw", iso(isoDate("revision", "last spring")), "Modified"],
  [
    "csw",
    iso(
      "",
      "<geographicElement><EX_GeographicBoundingBox><westBoundLongitude><Decimal>5°E</Decimal></westBoundLongitude></EX_GeographicBoundingBox></geographicElement>",
    ),
    "Area",
  ],
  ["csw", dublinCore("<date>3/4/2014</date>"), "Modified"],
  ["ckan", { title: "A", issued: "soon", metadata_created: "2020-01-01" }, "Issued"],
  [
    "arcgis",
    { fullExtent: { xmin: 1e6, ymin: 1e6, xmax: 2e6, ymax: 2e6, spatialReference: { wkid: 2263 } } },
    "Area",
  ],
  ["ogc-api", { id: "a", extent: { spatial: { bbox: [["west", 1, 2, 3]] } } }, "Area"],
])("%s says what it could not read, case %#", async (protocol, raw, field) => {
  expect(await imported(protocol, raw)).toMatchObject({ warnings: [expect.stringContaining(`“${field}”`)] });
});

test("RDF gives the box around all of a place's shapes, a format by its name, and word of a bad date", async () => {
  const { url } = await serveDocuments({
    "/": `${TURTLE_PREFIXES}<urn:a> a dcat:Dataset; dct:title "A"; dct:issued "soon";
      dct:spatial [ <http://www.w3.org/ns/locn#geometry> "POINT(-62 15)", "POINT(56 -22)" ];
      dcat:distribution [ dcat:accessURL <https://example.org/a>; dct:format <ftype/JSON> ] .`,
  });
  expect((await readSource(await findHarvester("dcat"), url)).datasets).toMatchObject([
    {
      document: { spatial: { bbox: [-62, -22, 56, 15] }, distributions: [{ format: "JSON" }] },
      warnings: [expect.stringContaining("Issued")],
    },
  ]);
});
