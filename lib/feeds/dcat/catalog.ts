import { z } from "zod";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { message } from "@/lib/messages/message";
import { SearchFilters } from "@/lib/model/search/search";
import { normaliseDate } from "@/lib/model/text/dates";
import { treeOf } from "@/lib/search/filter/parameters";
import { allOf } from "@/lib/search/filter/tree";
import { siteSettings } from "@/lib/site/settings";
import { EU_AUTHORITY } from "@/lib/vocabulary/terms";
import { publicUrl } from "../identity";
import { currentContents, datasetsOf, indexAfter, liveEntries } from "../listing";
import { addressOf, countUpTo, readQuery } from "../parameters";
import { feedReply, refusal } from "../replies";
import { agentNode } from "./ap-agents";
import { apRecords } from "./ap-dataset";
import { date, link, type Node } from "./nodes";
import { type Extension, SYNTAXES } from "./syntaxes";

const Query = SearchFilters.extend({
  modified_since: z
    .string()
    // An unescaped plus sign before the zone arrives as a space.
    .transform((text) => normaliseDate(text.replace(/(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$/, "$1+$2")))
    .pipe(z.string("Write a date or time such as 2024-03-01T12:00:00Z."))
    .optional(),
  limit: countUpTo(1000).default(100),
  after: z.string().max(100).optional(),
  page: countUpTo(1e7).default(1),
});

/** One page of the catalog in DCAT-AP. Its next link pages by id; `page` serves clients that count. */
export async function catalogPage(request: Request, extension: Extension): Promise<Response> {
  const parameters = new URL(request.url).searchParams;
  const { modified_since, limit, after, page, ...filters } = readQuery(Query, parameters);
  const since = modified_since
    ? [{ op: "during", field: "changed", from: Date.parse(modified_since) } as const]
    : [];
  const [contents, site] = await Promise.all([currentContents(), siteSettings()]);
  const matches = await liveEntries(contents, allOf([treeOf(filters), ...since]));
  const start = after ? indexAfter(matches, after) : (page - 1) * limit;
  const entries = matches.slice(start, start + limit);
  const datasets = await apRecords(await datasetsOf(entries));

  const path = `/catalog.${extension}`;
  const pageAfter = (id?: string): string => addressOf(path, parameters, { page: undefined, after: id });
  const last = start + limit < matches.length ? entries.at(-1) : undefined;
  const next = last && pageAfter(last.id);

  const catalog: Node = {
    "@id": publicUrl("/"),
    "@type": "dcat:Catalog",
    "dct:title": site.catalogTitle,
    "dct:description": site.catalogDescription,
    "dct:publisher": agentNode({ name: site.publisherName, email: site.contactEmail ?? undefined }),
    "foaf:homepage": link(publicUrl("/")),
    "dct:modified": contents.lastChange ? date(new Date(contents.lastChange).toISOString()) : undefined,
    "dcat:themeTaxonomy": link(`${EU_AUTHORITY}/data-theme`),
    "dcat:dataset": datasets.filter((node) => !isService(node)).map(linkTo),
    "dcat:service": datasets.filter(isService).map(linkTo),
  };
  // CKAN's harvester knows only Hydra's older names, so both are given.
  const view: Node = {
    "@id": addressOf(path, parameters),
    "@type": "hydra:PagedCollection",
    "rdf:type": link("http://www.w3.org/ns/hydra/core#PartialCollectionView"),
    "hydra:totalItems": { "@value": String(matches.length), "@type": "xsd:integer" },
    "hydra:itemsPerPage": { "@value": String(limit), "@type": "xsd:integer" },
    "hydra:first": link(pageAfter()),
    "hydra:next": link(next),
    "hydra:nextPage": next,
  };
  return rdfReply([catalog, view, ...datasets], extension);
}

const isService = (node: Node): boolean => node["@type"] === "dcat:DataService";
const linkTo = (node: Node): Node => ({ "@id": node["@id"] });

export async function datasetDocument(id: string, extension: Extension): Promise<Response> {
  const records = await apRecords(await readPublicDatasets({ ids: [id] }));
  return records.length ? rdfReply(records, extension) : refusal(404, message("feeds.noDataset"));
}

function rdfReply(nodes: Node[], extension: Extension): Response {
  const { write, mediaType } = SYNTAXES[extension];
  return feedReply(write(nodes), mediaType);
}
