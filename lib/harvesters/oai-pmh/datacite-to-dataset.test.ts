import { expect, test } from "vitest";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { parseXml } from "@/lib/xml/parse";
import { OaiOptions } from "./options";
import { recordToDataset } from "./record-to-dataset";

const map = (metadata: string) =>
  recordToDataset(parseXml(`<record><metadata>${metadata}</metadata></record>`), {
    url: "https://example.org/oai",
    options: OaiOptions.parse({}),
  });
const resource = (content: string, type = '<resourceType resourceTypeGeneral="Dataset"/>') =>
  `<resource><titles><title>Cores</title></titles>${type}${content}</resource>`;
const documentOf = (content: string) => normaliseDataset(map(resource(content)) as DatasetDraft);

test("agents keep their identifiers, affiliations and roles", () => {
  expect(
    documentOf(`<creators><creator><creatorName>Core team</creatorName>
        <nameIdentifier nameIdentifierScheme="local">17</nameIdentifier>
        <nameIdentifier nameIdentifierScheme="ORCID">0000-0000-0000-0001</nameIdentifier>
        <affiliation>Ice Institute</affiliation><affiliation>Polar College</affiliation></creator></creators>
      <publisher publisherIdentifier="ror.org/00example" publisherIdentifierScheme="ROR">Archive</publisher>
      <contributors>
        <contributor contributorType="ContactPerson"><contributorName>Desk</contributorName></contributor>
        <contributor contributorType="DataCurator"><contributorName>Library</contributorName></contributor>
      </contributors>
      <fundingReferences><fundingReference><funderName>Fund</funderName>
        <funderIdentifier funderIdentifierType="Crossref Funder ID">10.13039/1</funderIdentifier>
      </fundingReference></fundingReferences>`),
  ).toMatchObject({
    creators: [{ uri: "https://orcid.org/0000-0000-0000-0001", affiliation: "Ice Institute; Polar College" }],
    publisher: { name: "Archive", uri: "https://ror.org/00example" },
    contacts: [{ name: "Desk" }],
    contributors: [
      { name: "Library", role: "dataCurator" },
      { name: "Fund", uri: "https://doi.org/10.13039/1", role: "funder" },
    ],
    extras: undefined,
  });
});

test("related identifiers are relations, unless they are its files", () => {
  const related = (type: string, target: string) =>
    `<relatedIdentifier relationType="${type}">${target}</relatedIdentifier>`;
  expect(
    documentOf(`<relatedIdentifiers>${related("IsCitedBy", "10.1234/paper")}
        ${related("HasPart", "https://example.org/cores.csv")}${related("HasPart", "https://example.org/north")}
      </relatedIdentifiers>
      <relatedItems><relatedItem relationType="IsCitedBy"><relatedItemIdentifier>10.1234/paper</relatedItemIdentifier>
        <titles><title>On cores</title></titles></relatedItem></relatedItems>`),
  ).toMatchObject({
    relations: [
      { type: "isCitedBy", target: "https://doi.org/10.1234/paper", title: "On cores" },
      { type: "hasPart", target: "https://example.org/north" },
    ],
    distributions: [{ downloadUrl: "https://example.org/cores.csv" }],
  });
});

test("subjects keep their schemes, and places and periods stay apart", () => {
  const place = (name: string, point: string) =>
    `<geoLocation><geoLocationPlace>${name}</geoLocationPlace><geoLocationPoint>${point}</geoLocationPoint></geoLocation>`;
  expect(
    documentOf(`<subjects><subject>ice</subject>
        <subject subjectScheme="GEMET" valueURI="https://example.org/3671">glacier</subject></subjects>
      <geoLocations>${place("North", "72 -38")}${place("South", "65 -44")}</geoLocations>
      <dates><date dateType="Created">2019</date><date dateType="Collected">2001/2002</date>
        <date dateType="Collected">2010</date></dates>
      <descriptions><description descriptionType="Methods">Drilled.</description></descriptions>`),
  ).toMatchObject({
    keywords: ["ice", "glacier"],
    concepts: [{ label: "glacier", uri: "https://example.org/3671", scheme: { title: "GEMET" } }],
    spatial: { place: "North; South", bbox: [-44, 65, -38, 72] },
    areas: [{ place: "North", bbox: [-38, 72, -38, 72] }, { place: "South" }],
    created: "2019",
    temporal: { start: "2001", end: "2010" },
    periods: [{ end: "2002" }, { start: "2010", end: "2010" }],
    lineage: "Drilled.",
  });
});

const dublinCore = (type: string) => `<dc><title>T</title><type>${type}</type></dc>`;

test.each([
  ["service", resource("", '<resourceType resourceTypeGeneral="Service"/>')],
  ["series", resource("", '<resourceType resourceTypeGeneral="Collection">Dataset series</resourceType>')],
  ["skipped", resource("", '<resourceType resourceTypeGeneral="Collection">Letters</resourceType>')],
  ["service", dublinCore("http://purl.org/dc/dcmitype/Service")],
  ["skipped", dublinCore("Civil service report")],
  ["skipped", dublinCore("Series")],
  ["series", "<Record><title>T</title><type>series</type></Record>"],
])("by default, %s: %s", (outcome, metadata) => {
  const mapped = map(metadata);
  expect("skip" in mapped ? "skipped" : mapped.kind).toBe(outcome);
});
