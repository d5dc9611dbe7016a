import { z } from "zod";
import { type CkanParameters, readParameters } from "@/lib/model/ckan-action";
import { invalidField } from "@/lib/model/errors";
import { SearchQuery } from "@/lib/model/search";
import { firstInOrder } from "@/lib/search/ordering";
import { currentContents, datasetsOf, type Listed } from "../listing";
import { compileFilter, searchAll } from "./filter";
import { organisationsIn } from "./organisations";
import { toPackages } from "./packages";
import { parseSolrQuery } from "./solr-query";

const MOST_ROWS = 1000;
const DEFAULT_SORT = "score desc, metadata_modified desc";

export const Count = z.coerce
  .number("Must be a natural number")
  .int("Must be a natural number")
  .min(0, "Must be a natural number");
const Filters = z
  .union([z.string(), z.array(z.string())])
  .default([])
  .transform((given) => [given].flat())
  .refine((filters) => filters.join().length <= 8000, "Use at most 8,000 characters");

/** These widen a search to what visitors never see, or change nothing here. */
const harmless = z.unknown().optional();

const Parameters = z.strictObject({
  q: z.string().trim().max(1000).default(""),
  fq: Filters,
  fq_list: Filters,
  ext_bbox: SearchQuery.shape.bbox,
  sort: z.string().trim().max(200).default(""),
  rows: Count.default(10),
  start: Count.default(0),
  include_private: harmless,
  include_drafts: harmless,
  include_deleted: harmless,
  use_default_schema: harmless,
  facet: harmless,
  _: harmless,
});

type Compare = (a: Listed, b: Listed) => number;

export async function packageSearch(parameters: CkanParameters): Promise<object> {
  const { q, fq, fq_list, ext_bbox: bbox, sort: given, rows, start } = readParameters(Parameters, parameters);
  const sort = given || DEFAULT_SORT;
  // As in CKAN, a search that names a field is read as a filter.
  const isFilter = /(?:^|[\s(+-])(?:\w+|\*):(?!\/\/)\S/.test(q);
  const words = isFilter || q === "*" ? "" : q;
  const filters = [...fq, ...fq_list, ...(isFilter ? [q] : [])].map(parseSolrQuery);

  const contents = await currentContents();
  const organisations = await organisationsIn(contents);
  const passes = await compileFilter({ all: filters }, organisations);
  const ranks = words || bbox ? ranksOf(await searchAll({ q: words, bbox })) : undefined;
  const order = await orderOf(sort, ranks);

  const matches = contents.select((entry) => entry.live && (!ranks || !!ranks[entry.key]) && passes(entry));
  const end = start + Math.min(rows, MOST_ROWS);
  const datasets = await datasetsOf((order ? firstInOrder(matches, end, order) : matches).slice(start, end));
  return {
    count: matches.length,
    sort,
    results: await toPackages(datasets, organisations),
    facets: {},
    search_facets: {},
  };
}

/** By key: the place in this list, counted from 1. */
function ranksOf(keys: number[]): Int32Array {
  const ranks = new Int32Array(keys.reduce((highest, key) => Math.max(highest, key), 0) + 1);
  keys.forEach((key, place) => (ranks[key] = place + 1));
  return ranks;
}

/** Nothing for the order by id, which entries already have. It also settles every tie. */
async function orderOf(sort: string, relevance: Int32Array | undefined): Promise<Compare | undefined> {
  if (/^(?:id|name|metadata_created) asc$/i.test(sort)) return undefined;
  const byRank =
    (ranks: Int32Array | undefined): Compare =>
    (a, b) =>
      ranks ? (ranks[a.key] ?? 0) - (ranks[b.key] ?? 0) : 0;
  const byId: Compare = (a, b) => (a.id < b.id ? -1 : 1);

  const steps: Compare[] = [];
  for (const part of sort.toLowerCase().split(",", 4)) {
    const [, field = "", direction] = /^\s*(\w+)\s+(asc|desc)\s*$/.exec(part) ?? [];
    let ascending: Compare;
    if (["id", "name", "metadata_created"].includes(field)) ascending = byId;
    else if (field === "metadata_modified") ascending = (a, b) => a.changedAt - b.changedAt;
    else if (field === "title_string" || field === "title")
      ascending = byRank(ranksOf(await searchAll({ sort: "title" })));
    else if (field === "score" || field === "relevance") ascending = reversed(byRank(relevance));
    else {
      const message =
        "Sort by score, id, name, title_string, metadata_created or metadata_modified, then asc or desc.";
      throw invalidField("sort", message);
    }
    steps.push(direction === "desc" ? reversed(ascending) : ascending);
  }
  return (a, b) => steps.reduce((result, step) => result || step(a, b), 0) || byId(a, b);
}

function reversed(compare: Compare): Compare {
  return (a, b) => compare(b, a);
}
