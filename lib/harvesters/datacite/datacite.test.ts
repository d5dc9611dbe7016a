import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { say } from "@/lib/messages/say";
import mock, { CLIENT } from "@/test/sources/datacite";
import { misbehave } from "@/test/sources/misbehave";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import datacite from ".";
import { searchOf } from "./scope";

async function harvest(records: Record<string, object>, options = {}) {
  const data = Object.entries(records).map(([id, attributes]) => ({
    id,
    attributes: {
      doi: id,
      titles: [{ title: "Cores" }],
      types: { resourceTypeGeneral: "Dataset" },
      ...attributes,
    },
  }));
  const { url } = await serveDocuments({ "/dois": { data, meta: { total: data.length } } });
  return readSource(datacite, url, { options });
}

test.each([
  ["https://api.datacite.org/clients/ice.archive", "client-id=ice.archive"],
  ["https://commons.datacite.org/repositories/ice.archive?resource-type=text", "client-id=ice.archive"],
  ["https://doi.datacite.org/providers/ice/repositories", "provider-id=ice"],
  ["https://commons.datacite.org/ror.org/00example", "affiliation-id=ror.org%2F00example"],
  ["https://commons.datacite.org/doi.org?query=client.uid%3Aice.archive", "query=client.uid%3Aice.archive"],
  ["https://api.datacite.org/dois?prefix=10.5072&created=2020&page[number]=3", "prefix=10.5072&created=2020"],
])("%s gives a scope", (url, scope) => {
  expect(searchOf(url).href).toBe(`https://api.datacite.org/dois?${scope}`);
  expect(datacite.refuse?.({ url, options: {} })).toBeUndefined();
});

test.each([
  "https://api.datacite.org",
  "https://commons.datacite.org/repositories",
  "https://api.datacite.org/dois?query=*&client-id=&page[size]=5",
])("%s is refused, with an example", (url) => {
  expect(say(datacite.refuse?.({ url, options: {} }) ?? "")).toContain("dois?client-id=");
});

test.each(["/repositories/8short", "/doi.org/10.5072/record-000000"])(
  "%s leads to its repository",
  async (path) => {
    const { origin } = await misbehave(mock, { count: 1 });
    expect(await datacite.detect?.({ url: new URL(origin + path), http: createHttpClient() })).toMatchObject([
      { url: `${origin}/dois?client-id=${CLIENT}` },
    ]);
  },
);

test("every page keeps to the scope, which the next link drops, and none is asked for by number", async () => {
  const { url, requests } = await misbehave(mock, { count: 30, pageSize: 10 });
  const { datasets, end } = await readSource(datacite, url);
  expect([datasets.length, end?.coverage]).toEqual([30, "complete"]);
  for (const { searchParams } of requests) {
    expect(Object.fromEntries(searchParams)).toMatchObject({ "client-id": CLIENT, state: "findable" });
    expect(searchParams.has("page[number]")).toBe(false);
  }
});

test("a cursor that silently starts again fails the listing", async () => {
  const { url } = await misbehave(mock, { count: 30, pageSize: 10 }, (_query, _usual, _response, asked) => {
    asked.searchParams.set("page[cursor]", "1");
  });
  expect((await readSource(datacite, url)).error).toMatchObject({ code: "repeated-page" });
});

test("a regular run asks for changes within the address's own search", async () => {
  const source = await misbehave(mock, { count: 5 });
  source.put({ id: "new" });
  const since = new Date("2025-01-01T00:00:00Z");
  const { datasets, end } = await readSource(datacite, `${source.url}&query=ice OR snow`, { since });
  expect([datasets.length, end]).toEqual([1, { coverage: "changes", wholeTotal: 6 }]);
  expect(source.requests[0]?.searchParams.get("query")).toBe(
    "(ice OR snow) AND updated:[2025-01-01T00:00:00Z TO *]",
  );
});

test("DOIs of versions and files are skipped, and datasets that only relate to others are not", async () => {
  const related = (relationType: string, relatedIdentifier: string) => ({
    relatedIdentifiers: [{ relationType, relatedIdentifier }],
  });
  const records = {
    "10.5072/a": related("HasVersion", "10.5072/b"),
    "10.5072/b": related("IsVersionOf", "10.5072/A"),
    "10.5072/a.v2": related("IsIdenticalTo", "10.5072/a"),
    "10.5072/a/file": related("IsPartOf", "doi:10.5072/A"),
    "10.5072/in-series": related("IsPartOf", "10.5072/a"),
    "10.5072/copy": related("IsVersionOf", "10.5555/elsewhere"),
    "10.5072/paper": { types: { resourceTypeGeneral: "Text" } },
  };
  const { datasets } = await harvest(records);
  expect(datasets.map(({ remoteId }) => remoteId)).toEqual([
    "10.5072/a",
    "10.5072/in-series",
    "10.5072/copy",
  ]);
  expect((await harvest(records, { versionsAndFiles: true, keepAll: true })).datasets).toHaveLength(7);
});

test("a record fills the document as its XML would", async () => {
  const corner = (pointLongitude: number, pointLatitude: number) => ({
    polygonPoint: { pointLongitude, pointLatitude },
  });
  const { datasets } = await harvest({
    "10.5072/cores": {
      titles: [
        { title: "Cores", lang: "en" },
        { title: "Kerne", lang: "de", titleType: "TranslatedTitle" },
        { title: "IC-7", titleType: "AlternativeTitle" },
      ],
      descriptions: [{ description: "Drilled.", descriptionType: "Methods" }],
      identifiers: [{ identifier: "ice-7", identifierType: "Local" }],
      creators: [
        {
          name: "Core team",
          affiliation: [{ name: "Ice Institute" }, "Polar College"],
          nameIdentifiers: [{ nameIdentifier: "00example", nameIdentifierScheme: "ROR" }],
        },
      ],
      contributors: [{ name: "Desk", contributorType: "ContactPerson" }],
      publisher: { name: "Archive", publisherIdentifier: "https://ror.org/00archive" },
      publicationYear: 2020,
      updated: "2021-02-03T04:05:06.000Z",
      dates: [{ date: "2001/2002", dateType: "Collected" }],
      subjects: [{ subject: "glacier", subjectScheme: "GEMET", valueUri: "https://example.org/3671" }],
      rightsList: [
        { rights: "CC BY 4.0", rightsUri: "https://creativecommons.org/licenses/by/4.0/" },
        { rights: "Restricted Access", rightsUri: "info:eu-repo/semantics/restrictedAccess" },
      ],
      relatedItems: [
        {
          relationType: "IsCitedBy",
          relatedItemIdentifier: { relatedItemIdentifier: "10.5555/paper" },
          titles: [{ title: "On cores" }],
        },
      ],
      fundingReferences: [{ funderName: "Fund", funderIdentifier: "10.13039/1", awardNumber: "77" }],
      geoLocations: [
        {
          geoLocationPlace: "North",
          geoLocationPolygon: [corner(-40, 70), corner(-38, 72), corner(-39, 71)],
        },
        {
          geoLocationBox: {
            westBoundLongitude: -45,
            eastBoundLongitude: -44,
            southBoundLatitude: 0,
            northBoundLatitude: 65,
          },
        },
      ],
      url: "https://archive.example.org/cores",
      contentUrl: ["https://archive.example.org/cores.nc"],
    },
  });
  expect(datasets[0]).toMatchObject({ warnings: [] });
  expect(datasets[0]?.document).toMatchObject({
    title: "Cores",
    translations: { de: { title: "Kerne" } },
    identifiers: ["10.5072/cores", "ice-7"],
    creators: [
      { name: "Core team", uri: "https://ror.org/00example", affiliation: "Ice Institute; Polar College" },
    ],
    contacts: [{ name: "Desk" }],
    contributors: [{ name: "Fund", uri: "https://doi.org/10.13039/1", role: "funder" }],
    publisher: { name: "Archive", uri: "https://ror.org/00archive" },
    issued: "2020",
    modified: "2021-02-03T04:05:06Z",
    temporal: { start: "2001", end: "2002" },
    concepts: [{ label: "glacier", uri: "https://example.org/3671", scheme: { title: "GEMET" } }],
    license: { url: "https://creativecommons.org/licenses/by/4.0/" },
    accessRights: "restricted",
    relations: [{ type: "isCitedBy", target: "https://doi.org/10.5555/paper", title: "On cores" }],
    areas: [{ place: "North", bbox: [-40, 70, -38, 72] }, { bbox: [-45, 0, -44, 65] }],
    lineage: "Drilled.",
    landingPage: "https://archive.example.org/cores",
    distributions: [{ downloadUrl: "https://archive.example.org/cores.nc" }],
    extras: { alternativeTitle: "IC-7", awards: "Fund, 77" },
  });
});
