import { z } from "zod";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { normaliseDate } from "@/lib/model/dates";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { currentContents, datasetsOf, indexAfter } from "../listing";
import { feedReply, refusal } from "../replies";
import { agentNode, apDataset } from "./ap-dataset";
import { date, link, type Node } from "./nodes";
import { type Extension, SYNTAXES } from "./syntaxes";

const count = (most: number): z.ZodCoercedNumber => {
  const help = `Use a whole number from 1 to ${most}.`;
  return z.coerce.number(help).int(help).min(1, help).max(most, help);
};

const Query = z.strictObject({
  modified_since: z
    .string()
    // An unescaped plus sign before the zone arrives as a space.
    .transform((text) => normaliseDate(text.replace(/(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$/, "$1+$2")))
    .pipe(z.string("Write a date or time such as 2024-03-01T12:00:00Z."))
    .optional(),
  limit: count(1000).default(100),
  after: z.string().max(100).optional(),
  page: count(1e7).default(1),
});

/** One page of the catalog in DCAT-AP. Its next link pages by id; `page` serves clients that count. */
export async function catalogPage(request: Request, extension: Extension): Promise<Response> {
  const parameters = Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value));
  const query = Query.safeParse(parameters);
  if (!query.success) {
    const [issue] = query.error.issues;
    const known = Object.keys(Query.shape).join(", ");
    return refusal(
      400,
      issue?.path.length
        ? `Check ${issue.path.join()}. ${issue.message}`
        : `The only parameters are ${known}.`,
    );
  }

  const { modified_since, limit, after, page } = query.data;
  const since = modified_since ? Date.parse(modified_since) : -Infinity;
  const [contents, site] = await Promise.all([currentContents(), siteSettings()]);
  const matches = contents.select(({ live, changedAt }) => live && changedAt >= since);
  const start = after ? indexAfter(matches, after) : (page - 1) * limit;
  const entries = matches.slice(start, start + limit);
  const datasets = (await datasetsOf(entries)).map(apDataset);

  const address = (values: Record<string, string>): string => {
    const search = new URLSearchParams(values).toString();
    return publicUrl(`/catalog.${extension}${search && `?${search}`}`);
  };
  const { after: _after, page: _page, ...filters } = parameters;
  const last = start + limit < matches.length ? entries.at(-1) : undefined;
  const next = last && address({ ...filters, after: last.id });

  const catalog: Node = {
    "@id": publicUrl("/"),
    "@type": "dcat:Catalog",
    "dct:title": site.catalogTitle,
    "dct:description": site.catalogDescription,
    "dct:publisher": agentNode({ name: site.publisherName, email: site.contactEmail ?? undefined }),
    "foaf:homepage": link(publicUrl("/")),
    "dct:modified": contents.lastChange ? date(new Date(contents.lastChange).toISOString()) : undefined,
    "dcat:dataset": datasets.map((dataset) => ({ "@id": dataset["@id"] })),
  };
  // CKAN's harvester knows only Hydra's older names, so both are given.
  const view: Node = {
    "@id": address(parameters),
    "@type": "hydra:PagedCollection",
    "rdf:type": link("http://www.w3.org/ns/hydra/core#PartialCollectionView"),
    "hydra:totalItems": { "@value": String(matches.length), "@type": "xsd:integer" },
    "hydra:itemsPerPage": { "@value": String(limit), "@type": "xsd:integer" },
    "hydra:first": link(address(filters)),
    "hydra:next": link(next),
    "hydra:nextPage": next,
  };
  return rdfReply([catalog, view, ...datasets], extension);
}

export async function datasetDocument(id: string, extension: Extension): Promise<Response> {
  const [dataset] = await readPublicDatasets({ ids: [id] });
  return dataset
    ? rdfReply([apDataset(dataset)], extension)
    : refusal(404, "No published dataset has that name.");
}

function rdfReply(nodes: Node[], extension: Extension): Response {
  const { write, mediaType } = SYNTAXES[extension];
  return feedReply(write(nodes), mediaType);
}
