import { type MockProtocol, type MockRecord, notFound } from "./source";

export const CLIENT = "example.archive";
const PREFIX = "10.5072/";

function toDoi({ id, title, modified }: MockRecord, query: URLSearchParams) {
  const number = Number(/\d*$/.exec(id)?.[0]);
  const named = (name: string, parameter: string) => (query.get(parameter) === "true" ? { name } : name);
  const attributes = {
    doi: PREFIX + id,
    identifiers: [],
    creators: [
      {
        name: `Survey team ${number % 40}`,
        nameType: "Organizational",
        affiliation: [named("Institute of Regional Studies", "affiliation")],
        nameIdentifiers: [],
      },
    ],
    titles: [{ title }],
    publisher: named("Example Archive", "publisher"),
    container: {},
    publicationYear: 2023,
    subjects: [{ subject: "survey" }, { subject: `ward ${number % 700}` }],
    contributors: [],
    dates: [{ date: "2023-05-04", dateType: "Issued" }],
    language: "en",
    types: { ris: "DATA", schemaOrg: "Dataset", resourceType: "Survey", resourceTypeGeneral: "Dataset" },
    relatedIdentifiers: [
      {
        relationType: "IsCitedBy",
        relatedIdentifier: `10.5555/paper.${number}`,
        relatedIdentifierType: "DOI",
      },
    ],
    relatedItems: [],
    sizes: [`${20_000 + number} bytes`],
    formats: [],
    version: "1",
    rightsList: [
      {
        rights: "Creative Commons Attribution 4.0 International",
        rightsUri: "https://creativecommons.org/licenses/by/4.0/legalcode",
        rightsIdentifier: "cc-by-4.0",
      },
    ],
    descriptions: [
      { description: `Survey ${number}. Readings are taken at fixed stations.`, descriptionType: "Abstract" },
    ],
    geoLocations: [{ geoLocationPoint: { pointLatitude: "48.1", pointLongitude: "11.5" } }],
    fundingReferences: [],
    url: `https://archive.example.org/datasets/${number}`,
    contentUrl: null,
    metadataVersion: 0,
    state: "findable",
    // As on the live service, these move while the record does not.
    viewCount: Date.now() % 1000,
    citationCount: Date.now() % 997,
    created: "2023-05-04T09:30:00Z",
    updated: modified,
  };
  const fields = query.get("fields[dois]")?.split(",");
  return {
    id: PREFIX + id,
    type: "dois",
    attributes: fields
      ? Object.fromEntries(Object.entries(attributes).filter(([name]) => fields.includes(name)))
      : attributes,
    relationships: fields ? {} : { client: { data: { id: CLIENT, type: "clients" } } },
  };
}

export default {
  path: `/dois?client-id=${CLIENT}`,
  handler: (catalog) => (url, response) => {
    const query = url.searchParams;
    if (url.pathname === "/") return "<!doctype html><title>DataCite REST API</title>";
    if (url.pathname === "/reference-repositories/8short")
      return { data: { id: "8short", type: "referenceRepositories", attributes: { clientId: CLIENT } } };
    const one = catalog.find(decodeURIComponent(url.pathname).replace(`/dois/${PREFIX}`, ""));
    if (one) return { data: toDoi(one, query) };
    if (url.pathname !== "/dois") return notFound(response);

    const since = /updated:\[(\S+)Z TO \*\]/.exec(query.get("query") ?? "")?.[1];
    const doi = /doi:"(.*?)"/.exec(query.get("query") ?? "")?.[1];
    let matches = (query.get("client-id") ?? CLIENT) === CLIENT ? catalog.records : [];
    if (since) matches = matches.filter(({ modified }) => modified >= since);
    if (doi) matches = matches.filter(({ id }) => PREFIX + id === doi);

    // A cursor that cannot be decoded starts again, and numbered pages stop at the 10,000th record.
    const size = Math.min(Number(query.get("page[size]") ?? 25), 1000, catalog.pageSize);
    const cursor = query.get("page[cursor]");
    const after =
      Buffer.from(cursor ?? "", "base64url")
        .toString()
        .split(`,${PREFIX}`)[1] ?? "";
    const number = Math.min(Number(query.get("page[number]") ?? 1), Math.floor(10_000 / size));
    const firstAfter =
      matches === catalog.records
        ? catalog.indexAfter(after)
        : matches.filter(({ id }) => id <= after).length;
    const start = cursor === null ? (number - 1) * size : firstAfter;
    const page = matches.slice(start, start + size);

    const totalPages = size && Math.ceil(matches.length / size);
    const next = new URLSearchParams({
      "page[cursor]": Buffer.from(`1683192600000,${PREFIX}${page.at(-1)?.id}`).toString("base64url"),
      "page[size]": String(size),
    });
    return {
      data: catalog.send(page, { light: query.has("fields[dois]") }).map((record) => toDoi(record, query)),
      meta: { total: matches.length, totalPages },
      links: {
        self: url.href,
        next: page.length === size && totalPages > 1 ? `${url.origin}/dois?${next}` : undefined,
      },
    };
  },
} satisfies MockProtocol;
