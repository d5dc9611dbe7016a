import { expect, test } from "vitest";
import { say } from "@/lib/messages/say";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { parseXml } from "@/lib/xml/parse";
import { isoRecord } from "@/test/sources/iso-record";
import { mockRecord } from "@/test/sources/source";
import { enclose } from "../shared/geometry";
import { geospatialToDataset, KeptTypes, recognise } from "./geospatial-record";

const ISO = isoRecord(mockRecord(0));
const map = (xml: string, types = KeptTypes.parse(undefined)) => geospatialToDataset(parseXml(xml), types);
const documentOf = (xml: string) => normaliseDataset(map(xml) as DatasetDraft);
const nest = (path: string, content: string) =>
  path.split("/").reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content);
const text = (path: string, value: string) => nest(`${path}/CharacterString`, value);

test("ISO 19139 is mapped whole", () => {
  expect(documentOf(ISO)).toMatchObject({
    title: "Air quality in district 0",
    themes: ["Inland waters", "Land use"],
    publisher: { name: "District Survey Office" },
    contacts: [{ email: "survey@example.org", phone: "+44 20 7946 0000" }],
    license: { title: "CC BY 4.0", url: "https://creativecommons.org/licenses/by/4.0/" },
    issued: "2021-03-01",
    modified: "2024-01-01T00:00:00Z",
    languages: ["en"],
    spatial: { bbox: [5, 50, 6, 51] },
    temporal: { start: "2001-01-01", end: "2020-12-31" },
    landingPage: "https://example.org/about/record-000000",
    distributions: [{ format: "ZIP", downloadUrl: expect.any(String) }, { format: "WMS" }, {}],
  });
});

test("ISO 19115-3 gives its identifier, parties, dates and translations", () => {
  const french = `<PT_FreeText><textGroup><LocalisedCharacterString locale="#L1">Sols</LocalisedCharacterString></textGroup></PT_FreeText>`;
  const party =
    text("name", "Soil Agency") +
    text("contactInfo/CI_Contact/address/CI_Address/electronicMailAddress", "soil@example.org");
  const xml = nest(
    "MD_Metadata",
    text("metadataIdentifier/MD_Identifier/code", "id:1") +
      `<otherLocale><PT_Locale id="L1"><language><LanguageCode codeListValue="fre"/></language></PT_Locale></otherLocale>` +
      nest(
        "dateInfo/CI_Date",
        nest("date/DateTime", "2022-02-02T10:00:00+02:00") +
          `<dateType><C codeListValue="revision"/></dateType>`,
      ) +
      nest(
        "identificationInfo/MD_DataIdentification",
        nest("citation/CI_Citation/title", `<CharacterString>Soils</CharacterString>${french}`) +
          nest("pointOfContact/CI_Responsibility/party/CI_Organisation", party),
      ),
  );
  expect(recognise(parseXml(xml))?.identifier()).toBe("id:1");
  expect(documentOf(xml)).toMatchObject({
    title: "Soils",
    translations: { fr: { title: "Sols" } },
    contacts: [{ name: "Soil Agency", email: "soil@example.org" }],
    modified: "2022-02-02T08:00:00Z",
  });
});

test("FGDC is mapped", () => {
  const info =
    nest(
      "citation/citeinfo",
      "<origin>Survey</origin><pubdate>199803</pubdate><title>Wells</title><onlink>not yet</onlink>",
    ) +
    nest("timeperd/timeinfo/rngdates", "<begdate>19900101</begdate><enddate>Present</enddate>") +
    nest(
      "spdom/bounding",
      "<westbc>-100</westbc><eastbc>-90</eastbc><northbc>45</northbc><southbc>40</southbc>",
    );
  expect(documentOf(nest("metadata/idinfo", info))).toMatchObject({
    title: "Wells",
    publisher: { name: "Survey" },
    issued: "1998-03",
    temporal: { start: "1990-01-01", end: undefined },
    spatial: { bbox: [-100, 40, -90, 45] },
    distributions: [],
  });
});

test("other scopes are skipped by name, unless they are asked for", () => {
  const scoped = (scope: string) => ISO.replace('codeListValue="dataset"', `codeListValue="${scope}"`);
  expect(say(map(scoped("software")).skip)).toContain('"software"');
  expect(map(scoped("software"), ["Software"])).toHaveProperty("title");
  expect(["dataset", "series", "service"].map((scope) => documentOf(scoped(scope)).kind)).toEqual([
    undefined,
    "series",
    "service",
  ]);
  expect(say(map(scoped("service"), ["dataset"]).skip)).toContain('"service"');
});

test("FGDC gives its thesauri, lineage, pictures, periods and larger work", () => {
  const range = (from: number) =>
    `<rngdates><begdate>${from}</begdate><enddate>${from + 1}</enddate></rngdates>`;
  const larger = "<title>Atlas</title><onlink>https://example.org/atlas</onlink>";
  const info =
    nest("citation/citeinfo", `<title>Wells</title>${nest("lworkcit/citeinfo", larger)}`) +
    `<keywords><theme><themekt>USGS Thesaurus</themekt><themekey>groundwater</themekey></theme>
      <place><placekt>None</placekt><placekey>Iowa</placekey></place></keywords>` +
    nest("timeperd/timeinfo", range(1990) + range(2000)) +
    nest("browse", "<browsen>https://example.org/wells.png</browsen><browsed>Map</browsed>");
  const grid = "<gridsysn>Universal Transverse Mercator</gridsysn><utm><utmzone>15</utmzone></utm>";
  const rest =
    nest("dataqual/lineage/procstep/procdesc", "Digitised.") +
    nest("spref/horizsys", nest("planar/gridsys", grid) + nest("geodetic/horizdn", "NAD83")) +
    nest("distinfo/distrib/cntinfo/cntorgp/cntorg", "Map shop");
  expect(documentOf(nest("metadata", nest("idinfo", info) + rest))).toMatchObject({
    concepts: [{ label: "groundwater", scheme: { title: "USGS Thesaurus" } }],
    temporal: { start: "1990", end: "2001" },
    periods: [{ end: "1991" }, { start: "2000" }],
    thumbnails: [{ url: "https://example.org/wells.png", title: "Map" }],
    relations: [{ type: "isPartOf", target: "https://example.org/atlas", title: "Atlas" }],
    lineage: "Digitised.",
    referenceSystems: ["NAD83, Universal Transverse Mercator, zone 15"],
    contributors: [{ name: "Map shop", role: "distributor" }],
  });
});

test("Dublin Core gives its kind, relations, lineage, picture and language", () => {
  const document = documentOf(`<Record><title xml:lang="de">Karten</title><type>service</type>
    <contributor>Map room</contributor><subject scheme="GEMET">soil</subject><source>Drawn from surveys.</source>
    <source>doi:10.1234/survey</source><isPartOf>atlas</isPartOf><temporal>start=2001</temporal>
    <URI protocol="OGC:WMS">https://example.org/wms?map=a&amp;REQUEST=GetCapabilities</URI>
    <URI protocol="image/png" name="thumbnail">https://example.org/a.png</URI></Record>`);
  expect(document).toMatchObject({
    kind: "service",
    service: { type: "OGC:WMS", endpointUrl: "https://example.org/wms?map=a" },
    translations: { de: { title: "Karten" } },
    contributors: [{ name: "Map room" }],
    concepts: [{ label: "soil", scheme: { title: "GEMET" } }],
    lineage: "Drawn from surveys.",
    relations: [
      { type: "isDerivedFrom", target: "https://doi.org/10.1234/survey" },
      { type: "isPartOf", target: "atlas" },
    ],
    temporal: { start: "2001" },
    thumbnails: [{ url: "https://example.org/a.png" }],
    distributions: [{ format: "WMS" }],
    extras: undefined,
  });
});

test.each([
  ['BoundingBox crs="urn:ogc:def:crs:EPSG::4326"', "50 5", "51 6"],
  ['BoundingBox crs="urn:x-ogc:def:crs:EPSG:6.11:4326"', "50 5", "51 6"],
  ['BoundingBox crs="urn:ogc:def:crs:EPSG:6.6:4326"', "6 50", "5 51"],
  ['BoundingBox crs="urn:ogc:def:crs:::EPSG:4326"', "6 50", "5 51"],
  ['BoundingBox crs="::EPSG:4326"', "6 50", "5 51"],
  ["WGS84BoundingBox", "5 50", "6 51"],
])("a Dublin Core %s has its axes read rightly", (tag, lower, upper) => {
  const box = `<${tag}><LowerCorner>${lower}</LowerCorner><UpperCorner>${upper}</UpperCorner></${tag.split(" ")[0]}>`;
  expect(documentOf(`<Record><title>t</title>${box}</Record>`).spatial?.bbox).toEqual([5, 50, 6, 51]);
});

test("boxes that cross the antimeridian are joined across it", () => {
  const bbox = enclose([
    [170, 0, -170, 5],
    [-160, -5, -150, 0],
  ]);
  expect(normaliseDataset({ title: "t", spatial: { bbox } }).spatial?.bbox).toEqual([170, -5, -150, 5]);
});
