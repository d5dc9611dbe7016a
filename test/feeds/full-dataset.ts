import { expect } from "vitest";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";

/** Every field filled, with text that each syntax has to escape. Lists are in the order that RDF gives back. */
export const FULL_DATASET = {
  title: 'Böden & "Gewässer" <2024> 🌊',
  description: "First line.\n\nA back\\slash, a ]]> and 'quotes'.",
  translations: {
    de: { title: 'Böden & "Gewässer" <2024> 🌊', keywords: ["boden", "wasser"] },
    fr: { title: "Sols et eaux", description: "Première ligne.", keywords: ["sol"] },
  },
  keywords: ["boden", "wasser"],
  themes: ["Environment", "Soil science"],
  publisher: { name: "Office of Soils", email: "office@example.org", url: "https://soils.example.org/" },
  creators: [{ name: "Survey unit", email: "survey@example.org" }],
  contacts: [{ name: "Data desk", email: "desk@example.org", phone: "+41 00 000 00 00" }],
  license: { id: "cc-by", title: "CC BY 4.0", url: "https://creativecommons.org/licenses/by/4.0/" },
  rights: "Name the source.",
  accessRights: "restricted",
  issued: "2021-03",
  modified: "2024-05-06T07:08:09Z",
  updateFrequency: "monthly",
  version: "2.1",
  languages: ["de", "fr"],
  spatial: { bbox: [177, -20.5, -178, -15], place: "Fiji" },
  temporal: { start: "2001", end: "2023-12-31" },
  identifiers: ["https://doi.org/10.1234/soil"],
  slug: "soils",
  landingPage: "https://soils.example.org/survey?a=1&b=2",
  distributions: [
    {
      title: "Samples",
      description: "One row for each sample.",
      downloadUrl: "https://soils.example.org/samples.json",
      format: "JSON",
      mediaType: "application/json",
      byteSize: 1234,
      modified: "2024-05-06",
      describedBy: "https://soils.example.org/schema.json",
      describedByType: "application/schema+json",
      extras: { sampling: "Grid" },
    },
    { title: "Map", accessUrl: "https://soils.example.org/wms?service=WMS", format: "WMS" },
  ],
} satisfies DatasetDraft;

const { identifiers, slug, ...EVERYTHING } = FULL_DATASET;
const { title, description, publisher, issued, languages, landingPage } = FULL_DATASET;

const DUBLIN_CORE = {
  title,
  description,
  issued,
  languages,
  landingPage,
  translations: { fr: { title: "Sols et eaux" } },
  keywords: expect.arrayContaining(FULL_DATASET.keywords),
  publisher: { name: publisher.name },
  creators: [{ name: "Survey unit" }],
  license: { url: FULL_DATASET.license.url },
  accessRights: FULL_DATASET.accessRights,
  spatial: FULL_DATASET.spatial,
  temporal: FULL_DATASET.temporal,
};

/** Each feed, with what it carries of that dataset. */
export const FEEDS: { path: string; protocol: string; options?: object; carries: object }[] = [
  {
    path: "/data.json",
    protocol: "dcat",
    carries: {
      ...EVERYTHING,
      license: { url: FULL_DATASET.license.url },
      spatial: { bbox: FULL_DATASET.spatial.bbox },
    },
  },
  {
    path: "/dcat-us-3.json",
    protocol: "dcat",
    carries: { ...EVERYTHING, license: { url: FULL_DATASET.license.url } },
  },
  ...["ttl", "rdf", "jsonld"].map((extension) => ({
    path: `/catalog.${extension}`,
    protocol: "dcat",
    carries: EVERYTHING,
  })),
  {
    path: "/api/3/action",
    protocol: "ckan",
    carries: { ...EVERYTHING, distributions: FULL_DATASET.distributions.map(({ extras, ...file }) => file) },
  },
  { path: "/oai", protocol: "oai-pmh", options: { metadataPrefix: "oai_dc" }, carries: DUBLIN_CORE },
  {
    path: "/csw",
    protocol: "csw",
    carries: {
      ...DUBLIN_CORE,
      publisher,
      modified: FULL_DATASET.modified,
      distributions: [
        { title: "Samples", downloadUrl: FULL_DATASET.distributions[0].downloadUrl },
        { title: "Map" },
        // ISO has one kind of link for pages and files.
        { accessUrl: landingPage },
      ],
    },
  },
  {
    path: "/csw",
    protocol: "csw",
    options: { schema: "dublin-core" },
    carries: { title, description, issued, languages, spatial: { bbox: FULL_DATASET.spatial.bbox } },
  },
  {
    path: "/ogc/collections/catalog/items",
    protocol: "ogc-api",
    carries: {
      title,
      description,
      issued,
      languages,
      landingPage,
      publisher,
      keywords: FULL_DATASET.keywords,
      themes: FULL_DATASET.themes,
      creators: FULL_DATASET.creators,
      contacts: expect.arrayContaining([{ ...FULL_DATASET.contacts[0], phone: "+41000000000" }]),
      license: { ...FULL_DATASET.license, id: "CC-BY-4.0" },
      rights: FULL_DATASET.rights,
      accessRights: FULL_DATASET.accessRights,
      modified: FULL_DATASET.modified,
      version: FULL_DATASET.version,
      spatial: { bbox: FULL_DATASET.spatial.bbox },
      temporal: { start: "2001-01-01", end: "2023-12-31" },
      distributions: FULL_DATASET.distributions.map(
        ({ modified, describedBy, describedByType, extras, ...file }) => file,
      ),
    },
  },
  {
    path: "/oai",
    protocol: "oai-pmh",
    options: { metadataPrefix: "oai_datacite" },
    carries: {
      ...DUBLIN_CORE,
      languages: ["de"],
      themes: FULL_DATASET.themes,
      license: FULL_DATASET.license,
      rights: FULL_DATASET.rights,
      modified: FULL_DATASET.modified,
      version: FULL_DATASET.version,
      contacts: [{ name: "Data desk" }],
      distributions: [
        { title: "Samples", downloadUrl: FULL_DATASET.distributions[0].downloadUrl },
        { title: "Map", format: "WMS" },
      ],
    },
  },
];
