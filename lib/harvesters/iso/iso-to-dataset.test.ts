import { expect, test } from "vitest";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { parseXml } from "@/lib/xml/parse";
import { anchor, code, isoWith, nest, RICH_DATASET, RICH_SERVICE, text } from "@/test/sources/rich-iso";
import { isoToDataset } from "./iso-to-dataset";

const documentOf = (xml: string) => normaliseDataset(isoToDataset(parseXml(xml)));
const having = (parts: object) => documentOf(isoWith({ id: "1", title: "Soils", ...parts }));
const EPSG = "http://www.opengis.net/def/crs/EPSG/0/";
const CAPABILITIES = "https://example.org/wms?service=WMS&request=GetCapabilities";

test("a dataset's record fills the typed fields, and leaves nothing of them in the extras", () => {
  expect(documentOf(RICH_DATASET)).toMatchObject({
    translations: { en: { title: "Field parcels 2024" } },
    created: "2023-11-02",
    issued: "2024-03-01",
    themes: ["Land cover"],
    concepts: [
      {
        label: "Land cover",
        uri: "http://inspire.ec.europa.eu/theme/lc",
        scheme: {
          title: "GEMET - INSPIRE themes",
          url: "http://inspire.ec.europa.eu/theme",
          issued: "2008-06-01",
        },
      },
      { label: "High-value dataset" },
      { label: "Geospatial" },
    ],
    legislation: ["http://data.europa.eu/eli/reg_impl/2023/138/oj"],
    hvdCategories: ["http://data.europa.eu/bna/c_ac64a52d"],
    relations: [{ type: "inSeries", target: "parcels" }],
    thumbnails: [{ url: "https://example.org/parcels.png", title: "Overview map" }],
    spatial: { bbox: [3, 50, 6, 53], place: "Mainland; Islands" },
    areas: [
      { place: "Mainland", bbox: [5, 50, 6, 51] },
      { place: "Islands", bbox: [3, 52, 4, 53] },
    ],
    temporal: { start: "2024-01-01", end: "2024-09-30" },
    periods: [{ end: "2024-03-31" }, { start: "2024-07-01" }],
    resolution: { metres: 0.5, scale: 5000 },
    referenceSystems: [`${EPSG}25832`],
    lineage: "Traced from <b>aerial</b> photographs.",
    conformsTo: [
      { url: "http://data.europa.eu/eli/reg/2010/1089", issued: "2010-12-08", result: undefined },
      { title: "Parcel model 2", result: "failed" },
      { title: "Parcel model 3", result: "untested" },
    ],
    distributions: [
      { service: undefined },
      {
        service: {
          type: "OGC:WMS",
          endpointUrl: "https://example.org/wms",
          endpointDescription: CAPABILITIES,
        },
      },
    ],
    extras: undefined,
  });
});

test("every role is kept, and each address stands once", () => {
  const { publisher, creators, contributors } = documentOf(RICH_DATASET);
  expect(publisher).toEqual({
    name: "Land Office",
    email: "land@example.org",
    uri: "https://ror.org/00example",
  });
  expect(creators).toEqual([
    { name: "Survey lead", uri: "https://orcid.org/0000-0000-0000-0001", affiliation: "Field Survey" },
  ]);
  expect(contributors).toEqual([
    { name: "Map Works", email: "works@example.org", role: "processor" },
    { name: "Land Office", uri: "https://ror.org/00example", role: "owner" },
  ]);
});

test("a service has its endpoint and what it serves", () => {
  expect(documentOf(RICH_SERVICE)).toMatchObject({
    kind: "service",
    service: { type: "view", endpointUrl: "https://example.org/wms", endpointDescription: CAPABILITIES },
    relations: [
      { type: "servesDataset", target: "parcels-2024" },
      { type: "servesDataset", target: "https://registry.example.org/id/0", title: "Hedges" },
      { type: "servesDataset" },
    ],
  });
});

test("a service with no operations is reached at its feed", () => {
  const link = (url: string, protocol: string) =>
    nest("onLine/CI_OnlineResource", text("linkage", url) + text("protocol", protocol));
  const feed = "https://example.org/feed?format=atom";
  const links = link("https://example.org/about", "WWW:LINK") + link(feed, "INSPIRE Atom");
  const rest = nest("distributionInfo/MD_Distribution/transferOptions/MD_DigitalTransferOptions", links);
  expect(having({ scope: "service", rest }).service).toEqual({ endpointUrl: feed });
});

test("a dataset that also describes its services is a dataset", () => {
  const rest = code("hierarchyLevel", "service") + nest("identificationInfo/SV_ServiceIdentification", "");
  expect(having({ rest })).toMatchObject({ title: "Soils", kind: undefined, service: undefined });
});

test("ISO 19115-3 has other names for the same things", () => {
  const organisation =
    text("name", "Soil Agency") + text("partyIdentifier/MD_Identifier/code", "https://ror.org/01");
  const association = `${code("associationType", "isComposedOf")}<metadataReference uuidref="topsoil"/>`;
  const document = having({
    identification:
      nest(
        "pointOfContact/CI_Responsibility",
        code("role", "publisher") + nest("party/CI_Organisation", organisation),
      ) +
      nest("associatedResource/MD_AssociatedResource", association) +
      nest("temporalResolution/TM_PeriodDuration", "P1D") +
      text("graphicOverview/MD_BrowseGraphic/linkage/CI_OnlineResource/linkage", "https://example.org/a.png"),
    rest: `<parentMetadata uuidref="land"/>${text("resourceLineage/LI_Lineage/statement", "Sampled.")}`,
  });
  expect(document).toMatchObject({
    publisher: { uri: "https://ror.org/01" },
    contributors: undefined,
    relations: [
      { type: "inSeries", target: "land" },
      { type: "hasPart", target: "topsoil" },
    ],
    resolution: { duration: "P1D" },
    thumbnails: [{ url: "https://example.org/a.png" }],
    lineage: "Sampled.",
  });
});

test.each([
  ["m", 30],
  ["http://standards.iso.org/iso/19139/resources/uom/gmxUom.xml#m", 30],
  ["gmxUom.xml#xpointer(//*[@gml:id='m'])", 30],
  ["urn:ogc:def:uom:EPSG::9001", 30],
  ["Kilometers", 30_000],
  ["feet", 9.144],
  ["deg", undefined],
  ["", undefined],
])("a resolution of 30 in %j is %j metres", (unit, metres) => {
  const identification = nest(
    "spatialResolution/MD_Resolution/distance",
    `<Distance uom="${unit}">30</Distance>`,
  );
  expect(having({ identification }).resolution?.metres).toBe(metres);
});

test.each([
  ["EPSG:4326", `${EPSG}4326`],
  ["urn:ogc:def:crs:EPSG::4326", `${EPSG}4326`],
  ["urn:ogc:def:crs:EPSG:6.6:4326", `${EPSG}4326`],
  ["https://www.opengis.net/def/crs/EPSG/0/4326", `${EPSG}4326`],
  ["CRS:84", "http://www.opengis.net/def/crs/OGC/1.3/CRS84"],
  ["4326", "4326"],
  ["Local grid, not EPSG:4326", "Local grid, not EPSG:4326"],
])("the reference system %s is %s", (name, system) => {
  const rest = text(
    "referenceSystemInfo/MD_ReferenceSystem/referenceSystemIdentifier/RS_Identifier/code",
    name,
  );
  expect(having({ rest }).referenceSystems).toEqual([system]);
});

test("a high-value category is known by either address, or by its name in its own thesaurus", () => {
  const categoriesOf = (keyword: string, thesaurus: string) =>
    having({
      identification: nest(
        "descriptiveKeywords/MD_Keywords",
        keyword + text("thesaurusName/CI_Citation/title", thesaurus),
      ),
    }).hvdCategories;
  const geospatial = ["http://data.europa.eu/bna/c_ac64a52d"];
  const served = "http://publications.europa.eu/resource/authority/bna/c_ac64a52d";
  expect(categoriesOf(anchor("keyword", "Géospatiales", served), "Liste")).toEqual(geospatial);
  expect(categoriesOf(text("keyword", "Geospatial"), "High-value dataset categories")).toEqual(geospatial);
  expect(categoriesOf(text("keyword", "Geospatial"), "Local terms")).toBeUndefined();
});

test.each(["und", "mul", "English"])("a record in %j gives its title no language", (language) => {
  const xml = isoWith({ id: "1", title: "Soils" }).replace('"eng"', `"${language}"`);
  expect(documentOf(xml)).toMatchObject({ title: "Soils", translations: undefined });
});

test("the description of a period is no place", () => {
  const period = nest(
    "temporalElement/EX_TemporalExtent/extent/TimePeriod",
    "<beginPosition>2007</beginPosition>",
  );
  const identification =
    nest("extent/EX_Extent", text("description", "Islands")) +
    nest("extent/EX_Extent", text("description", "Dates of publication") + period);
  expect(having({ identification })).toMatchObject({
    spatial: { place: "Islands" },
    temporal: { start: "2007" },
  });
});
