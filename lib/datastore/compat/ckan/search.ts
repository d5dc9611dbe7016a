import type { Caller } from "@/lib/model/account/caller";
import { readParameters, type CkanParameters } from "@/lib/model/ckan-action";
import { ROW_NUMBER, type Query } from "../../query/query";
import { readPage, toCells, toObjects } from "../../query/read-page";
import { requireTable } from "../../query/require-table";
import { describeField, ROW_ID } from "./fields";
import { blame, Search, tidy } from "./parameters";
import { listTableMetadata, TABLE_METADATA } from "./table-metadata";
import { translateSelection } from "./translate";

const DEFAULT_LIMIT = 100;
const MOST_ROWS = 32_000;

export async function datastoreSearch(parameters: CkanParameters, caller: Caller): Promise<object> {
  const given = tidy(parameters);
  const parsed = readParameters(Search, given);
  const search = { ...parsed, limit: Math.min(parsed.limit ?? DEFAULT_LIMIT, MOST_ROWS) };
  const { total, ...found } = await (
    search.resource_id === TABLE_METADATA ? listTableMetadata(search) : findRecords(search, caller)
  ).catch((error: unknown) => Promise.reject(blame("query", error)));
  return {
    ...search,
    total_estimation_threshold: search.total_estimation_threshold ?? null,
    ...found,
    _links: linksOf(given, search.limit, search.offset ?? 0),
    ...(search.include_total && { total, total_was_estimated: false }),
  };
}

async function findRecords(
  search: Search,
  caller: Caller,
): Promise<{ total?: number; [member: string]: unknown }> {
  const table = await requireTable({ id: search.resource_id });
  const query = translateSelection(search, table, { ranked: true });
  const { records_format: shape } = search;
  const isText = shape === "csv" || shape === "tsv";
  const { lines, total } = await readPage(query, {
    format: isText ? shape : "json-array",
    count: search.include_total,
    caller,
  });

  const records = (): unknown => {
    if (isText) return lines.map((line) => `${line}\n`).join("");
    return shape === "lists" ? toCells(lines) : toObjects(query.select, toCells(lines));
  };
  return {
    fields: query.select.map(describeField),
    records: records(),
    total,
    outdated: table.outdated || undefined,
    next_page: search.include_next_page ? await nextPageFilter(query, lines.length, caller) : undefined,
  };
}

/** The filter that leads on from a page in the order of `_id`. */
async function nextPageFilter(query: Query, found: number, caller: Caller): Promise<object | undefined> {
  const { sorts: [sort] = [], groupBy = [], offset = 0 } = query;
  if (found === 0 || groupBy.length > 0 || (sort && sort.by !== ROW_NUMBER)) return undefined;
  const lastRow = {
    ...query,
    select: [{ name: ROW_ID, expression: ROW_NUMBER }],
    offset: offset + found - 1,
    limit: 1,
  };
  const { lines } = await readPage(lastRow, { count: false, caller });
  return { [ROW_ID]: { [sort?.descending ? "lt" : "gt"]: toCells(lines)[0]?.[0] } };
}

function linksOf({ offset: _offset, ...given }: CkanParameters, limit: number, offset: number): object {
  const pairs = Object.entries(given).flatMap(([name, value]) => {
    const isNames = Array.isArray(value) && name !== "filters";
    const values: unknown[] = isNames ? value : [value];
    return values.map((one) => [name, typeof one === "object" ? JSON.stringify(one) : String(one)]);
  });
  const at = (offset?: number): string =>
    `/api/3/action/datastore_search?${new URLSearchParams(offset ? [...pairs, ["offset", String(offset)]] : pairs)}`;
  return { start: at(), next: at(offset + limit), ...(offset > limit && { prev: at(offset - limit) }) };
}
