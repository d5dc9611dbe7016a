import type { GatherContext } from "../harvester";
import { isAboutTheRequest, ProtocolError } from "../shared/xml/request";
import { type CswOptions, Schema } from "./options";
import { getCapabilities, getRecords, PROBING, type Query, SCHEMAS } from "./requests";

type Context = Pick<GatherContext<CswOptions>, "http" | "url" | "options" | "since" | "memory">;

const SORTS = ["dc:identifier:A", "identifier:A"];
export const MODIFIED_PROPERTIES = ["Modified", "apiso:Modified", "dct:modified"];
/** Records are stamped in their authors' local time, which can be this far behind UTC. */
const ZONE_ALLOWANCE_MS = 12 * 3600_000;

/** GeoNetwork 4 says this of one record that has no form in the schema that was asked for. */
export const lacksThisForm = (error: unknown): boolean =>
  error instanceof ProtocolError && /not supported for metadata with/.test(error.said);

/** The query that nearly every catalog accepts. */
export function preferredQuery(context: Context): Query {
  return {
    schema: settledSchema(context) ?? "iso",
    filter: filterOf(context),
    changed: changeConditions(context)[0],
    sortBy: SORTS[0],
  };
}

/**
 * Finds the best query that a catalog accepts, one record at a time. The sort and the date condition may
 * be given up, since neither alters a record. The user's filter never is, nor a format already in use.
 */
export async function negotiate(context: Context): Promise<Query> {
  const { query: accepted, position } = await plainQuery(context);
  let query = accepted;
  const extras = [
    SORTS.map((sortBy) => ({ sortBy })),
    changeConditions(context).map((changed) => ({ changed })),
  ];
  for (const spellings of extras) {
    for (const spelling of spellings) {
      const extended = { ...query, ...spelling };
      // The first record may be a broken one, and a second may not match.
      if (
        (await refusalOf(context, extended, position)) &&
        (await refusalOf(context, extended, 3 - position))
      )
        continue;
      query = extended;
      break;
    }
  }
  return query;
}

async function plainQuery(context: Context): Promise<{ query: Query; position: number }> {
  const attempts = [
    { bare: false, position: 1 },
    { bare: true, position: 1 },
    { bare: false, position: 2 },
  ];
  const settled = settledSchema(context);
  let refusal: unknown;
  for (const schema of settled ? [settled] : (["iso", "dublin-core"] as const)) {
    if (refusal && !(await lacksIso(context, refusal))) break;
    for (const { bare, position } of attempts) {
      const query = { schema, filter: filterOf(context), bare };
      const refused = await refusalOf(context, query, position);
      if (!refused) return { query, position };
      refusal ??= refused;
    }
  }
  throw refusal;
}

async function refusalOf(context: Context, query: Query, startPosition: number): Promise<unknown> {
  try {
    await getRecords(context, query, { startPosition, maxRecords: 1 }, PROBING);
    return undefined;
  } catch (error) {
    if (lacksThisForm(error)) return undefined;
    if (isAboutTheRequest(error)) return error;
    throw error;
  }
}

/** Only the catalog's own word counts: a bad day must not turn its ISO records into Dublin Core. */
async function lacksIso({ http, url }: Context, refusal: unknown): Promise<boolean> {
  if (
    refusal instanceof ProtocolError &&
    /output.?schema|type.?names?|MD_Metadata|2005\/gmd/i.test(refusal.said)
  ) {
    return true;
  }
  const { schemas } = await getCapabilities(http, url).catch(() => ({ schemas: [] as string[] }));
  return schemas.length > 0 && !schemas.includes(SCHEMAS.iso.namespace);
}

function settledSchema({ options, memory }: Context): Schema | undefined {
  return Schema.safeParse(options.schema).data ?? Schema.safeParse(memory).data;
}

/** A pasted GetRecords request may bring its own. */
function filterOf({ options, url }: Context): string {
  const pasted = [...new URL(url).searchParams].find(([name]) => name.toLowerCase() === "constraint");
  return options.filter || (pasted?.[1] ?? "");
}

/** Joining a condition to an OR needs brackets, which common servers misread. */
export const takesConditions = (filter = ""): boolean => !/\bor\b/i.test(filter);

function changeConditions(context: Context): string[] {
  const { since } = context;
  if (!since || !takesConditions(filterOf(context))) return [];
  const day = new Date(since.getTime() - ZONE_ALLOWANCE_MS).toISOString().slice(0, 10);
  return MODIFIED_PROPERTIES.map((property) => `${property} >= '${day}'`);
}
