import { formatLabel } from "@/lib/model/dataset-labels";
import { SearchQuery } from "@/lib/model/search";
import { searchKeys } from "@/lib/search/search-keys";
import type { Listed } from "../listing";
import type { Organisation } from "./organisations";
import { type Clause, type Range, unsupported } from "./solr-query";
import { solrTime } from "./solr-time";

export type Test = (entry: Listed) => boolean;

/** What is true of every published dataset. */
const CONSTANTS = new Map([
  ["type", "dataset"],
  ["dataset_type", "dataset"],
  ["capacity", "public"],
  ["state", "active"],
  ["private", "false"],
]);
const FIELDS = [
  "id",
  "name",
  "organization",
  "owner_org",
  "metadata_modified",
  "tags",
  "res_format",
  ...CONSTANTS.keys(),
];
const MOST_SEARCHES = 10;

/** Every match, in the order asked for. */
export async function searchAll(query: Partial<SearchQuery>): Promise<number[]> {
  return (await searchKeys({ ...SearchQuery.parse({}), ...query, limit: Infinity, offset: 0, facetLimit: 0 }))
    .keys;
}

/** Turns a filter into a test. One that cannot be applied is refused, because ignoring it would mislead. */
export function compileFilter(filter: Clause, organisations: Organisation[]): Promise<Test> {
  let searches = 0;
  async function foundBy(query: Partial<SearchQuery>): Promise<Test> {
    if (++searches > MOST_SEARCHES) throw unsupported(`Name at most ${MOST_SEARCHES} tags and formats.`);
    const keys = new Set(await searchAll(query));
    return ({ key }) => keys.has(key);
  }

  async function compile(clause: Clause): Promise<Test> {
    if ("not" in clause) {
      const test = await compile(clause.not);
      return (entry) => !test(entry);
    }
    if ("all" in clause || "any" in clause) {
      const tests = await Promise.all(("all" in clause ? clause.all : clause.any).map(compile));
      if (tests[0] && tests.length === 1) return tests[0];
      return "all" in clause
        ? (entry) => tests.every((test) => test(entry))
        : (entry) => tests.some((test) => test(entry));
    }

    const { field } = clause;
    if (!FIELDS.includes(field))
      throw unsupported(`Filtering by ${field} is not supported. Use ${FIELDS.join(", ")}.`);
    const range =
      "range" in clause
        ? clause.range
        : { from: clause.value, to: clause.value, includesFrom: true, includesTo: true };
    if (field === "id" || field === "name") return within(range, String, ({ id }) => id);
    if (field === "metadata_modified") return within(range, solrTime, ({ changedAt }) => changedAt);
    if ("range" in clause) throw unsupported(`The field ${field} takes a value, not a range.`);

    const { value } = clause;
    if (field === "tags") return foundBy({ keyword: [value] });
    if (field === "res_format") return foundBy({ format: [formatLabel({ format: value }) ?? value] });
    if (CONSTANTS.has(field)) return () => CONSTANTS.get(field) === value;
    const owner = organisations.find(({ id, name }) => id === value || name === value);
    return ({ repositoryId }) => repositoryId === owner?.id;
  }

  return compile(filter);
}

function within<Value extends string | number>(
  range: Range,
  read: (text: string) => Value,
  valueOf: (entry: Listed) => Value,
): Test {
  const [from, to] = [range.from, range.to].map((end) => (end === undefined ? undefined : read(end)));
  return (entry) => {
    const value = valueOf(entry);
    if (from !== undefined && (range.includesFrom ? value < from : value <= from)) return false;
    return to === undefined || (range.includesTo ? value <= to : value < to);
  };
}
