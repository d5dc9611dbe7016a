import { expect, test } from "vitest";
import type { DatasetDraft } from "../../model/dataset/dataset";
import { normaliseDataset } from "../../model/dataset/normalise";
import { CkanOptions } from "./options";
import { packageToDataset } from "./to-dataset";

const source = { url: "https://ckan.example.org", options: CkanOptions.parse({}) };
const map = (fields: object, extras: Record<string, unknown> = {}) => {
  const listed = Object.entries(extras).map(([key, value]) => ({
    key,
    value: typeof value === "string" ? value : JSON.stringify(value),
  }));
  return normaliseDataset(
    packageToDataset({ name: "p", extras: listed, ...fields }, source, "1") as DatasetDraft,
  );
};

const DCAT_FIELDS = {
  applicable_legislation: ["http://data.europa.eu/eli/reg_impl/2023/138/oj"],
  hvd_category: ["Mobility"],
  provenance: "Counted by hand.",
  conforms_to: ["https://example.org/standard"],
  spatial_resolution_in_meters: "1.5",
  temporal_resolution: "PT15M",
  in_series: ["all-years"],
  qualified_attribution: [{ agent: [{ name: "Archive", uri: "https://example.org/a" }], role: "custodian" }],
};

test("ckanext-dcat's fields are read alike from a schema and from extras, and leave the extras", () => {
  const document = map(DCAT_FIELDS);
  expect(document).toMatchObject({
    legislation: DCAT_FIELDS.applicable_legislation,
    hvdCategories: ["http://data.europa.eu/bna/c_b79e35eb"],
    lineage: "Counted by hand.",
    conformsTo: [{ url: "https://example.org/standard" }],
    resolution: { metres: 1.5, duration: "PT15M" },
    relations: [{ type: "inSeries", target: "all-years" }],
    contributors: [{ name: "Archive", uri: "https://example.org/a", role: "custodian" }],
    extras: undefined,
  });
  expect(map({}, DCAT_FIELDS)).toEqual(document);
});

test("a value that its field cannot hold stays an extra", () => {
  const extras = {
    temporal_resolution: "hourly",
    spatial_resolution_in_meters: "about ten",
    hvd_category: "Roads",
    applicable_legislation: "The Roads Act",
    "graphic-preview-file": "small.png",
    source: "https://example.org/office",
  };
  expect(map({}, extras).extras).toEqual(extras);
});

test("ckanext-spatial's extras give a service, its parties, its dates and its thumbnail", () => {
  const document = map(
    { metadata_created: "2024-01-01" },
    {
      "resource-type": "service",
      "spatial-data-service-type": "view",
      "coupled-resource": [{ href: ["https://example.org/csw?id=7"], uuid: ["7"], title: [] }],
      "responsible-party": [{ name: "Survey", roles: ["owner", "custodian"] }],
      "dataset-reference-date": [
        { type: "creation", value: "2007-11-22" },
        { type: "publication", value: "2008-01-01" },
      ],
      "spatial-reference-system": "EPSG:25832",
      "graphic-preview-file": "https://example.org/small.png",
    },
  );
  expect(document).toMatchObject({
    kind: "service",
    service: { type: "view" },
    relations: [{ type: "servesDataset", target: "7" }],
    contributors: [{ role: "owner" }, { role: "custodian" }],
    created: "2007-11-22",
    issued: "2008-01-01",
    referenceSystems: ["http://www.opengis.net/def/crs/EPSG/0/25832"],
    thumbnails: [{ url: "https://example.org/small.png" }],
    extras: undefined,
  });
});

test("groups are kept by name, and are themes as well", () => {
  expect(map({ type: "dataset_series", groups: [{ name: "roads", title: "Roads" }] })).toMatchObject({
    kind: "series",
    groups: [{ id: "roads", title: "Roads" }],
    themes: ["Roads"],
  });
});

test("a resource has its checksum, dates, status, language and service", () => {
  const resources = [
    {
      url: "https://example.org/a.csv",
      hash: "md5:4a707b16954c594955e0aad6412cc633",
      created: "2020-02-03T04:05:06",
      status: "http://purl.org/adms/status/UnderDevelopment",
      language: '["http://publications.europa.eu/resource/authority/language/DEU"]',
      availability: "http://publications.europa.eu/resource/authority/planned-availability/STABLE",
      access_services: '[{"title": "API", "endpoint_url": ["https://example.org/api"]}]',
    },
    { url: "https://example.org/b.csv", hash: '{"content": "4a70", "header": ""}' },
  ];
  expect(map({ resources }).distributions).toMatchObject([
    {
      checksum: { algorithm: "md5", value: "4a707b16954c594955e0aad6412cc633" },
      issued: "2020-02-03T04:05:06Z",
      status: "Under development",
      languages: ["de"],
      service: { title: "API", endpointUrl: "https://example.org/api" },
      statements: { "http://data.europa.eu/r5r/availability": [{ "@id": resources[0].availability }] },
    },
    { checksum: undefined },
  ]);
});
