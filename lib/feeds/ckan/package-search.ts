import { z } from "zod";
import { message } from "@/lib/messages/message";
import type { Caller } from "@/lib/model/account/caller";
import { type CkanParameters, readParameters } from "@/lib/model/ckan-action";
import { invalidField } from "@/lib/model/errors";
import { SearchFilters } from "@/lib/model/search/search";
import { treeOf } from "@/lib/search/filter/parameters";
import { allOf } from "@/lib/search/filter/tree";
import { firstInOrder } from "@/lib/search/ordering";
import { currentContents, datasetsOf, liveEntries } from "../listing";
import { asInSearch, byChange, byId, inSteps, type Order, reversed } from "../orders";
import { inTurn } from "../turns";
import { organisationsIn } from "./organisations";
import { toPackages } from "./packages";
import { solrFields } from "./solr-fields";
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
  ...SearchFilters.shape,
  q: z.string().trim().max(1000).default(""),
  fq: Filters,
  fq_list: Filters,
  ext_bbox: SearchFilters.shape.bbox,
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

export async function packageSearch(parameters: CkanParameters, caller: Caller): Promise<object> {
  const { q, fq, fq_list, ext_bbox, rows, start, ...given } = readParameters(Parameters, parameters);
  const sort = given.sort || DEFAULT_SORT;
  // As in CKAN, a search that names a field is read as a filter.
  const isFilter = /(?:^|[\s(+-])(?:\w+|\*):(?!\/\/)\S/.test(q);
  const search = { q: isFilter || q === "*" ? "" : q, bbox: ext_bbox };

  return inTurn(caller, async () => {
    const contents = await currentContents();
    const organisations = await organisationsIn(contents);
    const fields = solrFields(organisations);
    const queries = [...fq, ...fq_list, ...(isFilter ? [q] : [])].map((text) => parseSolrQuery(text, fields));
    const order = await orderOf(sort, search);
    const matches = await liveEntries(contents, allOf([treeOf(given), treeOf(search), ...queries]));

    const end = start + Math.min(rows, MOST_ROWS);
    const page = (order ? firstInOrder(matches, end, order) : matches).slice(start, end);
    return {
      count: matches.length,
      sort,
      results: await toPackages(await datasetsOf(page), organisations),
      facets: {},
      search_facets: {},
    };
  });
}

/** Nothing for the order by id, which entries already have. */
async function orderOf(sort: string, search: Pick<SearchFilters, "q" | "bbox">): Promise<Order | undefined> {
  if (/^(?:id|name|metadata_created) asc$/i.test(sort)) return undefined;
  const steps: Order[] = [];
  for (const part of sort.toLowerCase().split(",", 4)) {
    const [, field = "", direction] = /^\s*(\w+)\s+(asc|desc)\s*$/.exec(part) ?? [];
    let ascending: Order;
    if (["id", "name", "metadata_created"].includes(field)) ascending = byId;
    else if (field === "metadata_modified") ascending = byChange;
    else if (field === "title_string" || field === "title") ascending = await asInSearch({ sort: "title" });
    else if (field !== "score" && field !== "relevance")
      throw invalidField("sort", message("feeds.ckan.unknownSort"));
    else if (search.q || search.bbox) ascending = reversed(await asInSearch(search));
    else continue;
    steps.push(direction === "desc" ? reversed(ascending) : ascending);
  }
  return inSteps(steps);
}
