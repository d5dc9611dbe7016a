import { hash } from "node:crypto";
import { Readable } from "node:stream";
import { ckanPackage } from "./ckan";
import { type MockProtocol, type MockRecord, notFound } from "./source";

/** A DCAT-US 1.1 dataset of about 2 KB. */
export function usDataset(record: MockRecord) {
  const stock = ckanPackage(record);
  return {
    "@type": "dcat:Dataset",
    identifier: record.id,
    title: record.title,
    description: stock.notes,
    keyword: stock.tags.map(({ name }) => name),
    theme: stock.groups.map(({ title }) => title),
    issued: "2023-05-04",
    modified: record.modified,
    publisher: { "@type": "org:Organization", name: stock.organization.title },
    contactPoint: {
      "@type": "vcard:Contact",
      fn: stock.maintainer,
      hasEmail: `mailto:${stock.maintainer_email}`,
    },
    accessLevel: "public",
    license: stock.license_url,
    spatial: "4.5,50.5,5.5,51.5",
    temporal: "2015-01-01/2023-12-31",
    accrualPeriodicity: "R/P1Y",
    landingPage: `https://data.example.org/${record.id}`,
    distribution: stock.resources.map(({ name, description, url, format, mimetype }) => ({
      "@type": "dcat:Distribution",
      title: name,
      description,
      downloadURL: url,
      format,
      mediaType: mimetype,
    })),
  };
}

export const TURTLE_PREFIXES = `@prefix dcat: <http://www.w3.org/ns/dcat#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix hydra: <http://www.w3.org/ns/hydra/core#> .
@prefix vcard: <http://www.w3.org/2006/vcard/ns#> .
`;

export function turtleDataset(record: MockRecord): string {
  const { identifier, title, description, keyword, modified, publisher, license, distribution } =
    usDataset(record);
  const quoted = JSON.stringify;
  const files = distribution.map(
    (
      file,
    ) => `[ a dcat:Distribution; dct:title ${quoted(file.title)}; dct:description ${quoted(file.description)};
      dcat:downloadURL <${file.downloadURL}>; dcat:mediaType ${quoted(file.mediaType)}; dct:license <${license}> ]`,
  );
  return `<https://data.example.org/${identifier}> a dcat:Dataset; dct:identifier ${quoted(identifier)};
    dct:title ${quoted(title)}; dct:description ${quoted(description)}; dct:modified ${quoted(modified)};
    dcat:keyword ${keyword.map((word) => quoted(word)).join(", ")};
    dct:publisher [ a foaf:Agent; foaf:name ${quoted(publisher.name)} ];
    dcat:contactPoint [ vcard:fn "Open data desk"; vcard:hasEmail <mailto:desk@example.org> ];
    dcat:distribution ${files.join(", ")} .\n`;
}

/** A Turtle feed with Hydra paging and `modified_since`, as CKAN's is. */
export const hydraFeed: MockProtocol = {
  path: "/catalog.ttl",
  handler: (catalog) => (url, response) => {
    if (url.pathname !== "/catalog.ttl") return notFound(response);
    const since = url.searchParams.get("modified_since");
    const matches = since ? catalog.records.filter(({ modified }) => modified >= since) : catalog.records;
    const page = Number(url.searchParams.get("page") ?? 1);
    // udata takes a size, and CKAN's feed does not.
    const size = Number(url.searchParams.get("page_size") ?? catalog.pageSize);
    const records = catalog.send(matches.slice((page - 1) * size, page * size));
    if (matches.length === 0) return `${TURTLE_PREFIXES}<${url.origin}> a dcat:Catalog .`;
    const next = new URL(url);
    next.searchParams.set("page", String(page + 1));
    const link = page * size < matches.length ? `; hydra:nextPage "${next}"` : "";
    return `${TURTLE_PREFIXES}<${url}> hydra:totalItems ${matches.length} ${link} .\n${records.map(turtleDataset).join("")}`;
  },
};

/** One data.json with an ETag, written as it is sent. It ignores `?page=`, as a static file does. */
export default {
  path: "/data.json",
  handler: (catalog) => (url, response, request) => {
    if (url.pathname !== "/data.json") return notFound(response);
    const records = [...catalog.send(catalog.records)];
    const etag = `"${hash("sha1", JSON.stringify(records))}"`;
    if (request.headers["if-none-match"] === etag) return response.writeHead(304).end();

    function* parts() {
      yield '{"conformsTo":"https://project-open-data.cio.gov/v1.1/schema","dataset":[';
      for (let start = 0; start < records.length; start += 100) {
        yield (
          (start ? "," : "") + JSON.stringify(records.slice(start, start + 100).map(usDataset)).slice(1, -1)
        );
      }
      yield "]}";
    }
    return Readable.from(parts()).pipe(response.writeHead(200, { etag, "content-type": "application/json" }));
  },
} satisfies MockProtocol;
