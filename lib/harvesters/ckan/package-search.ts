import { z } from "zod";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { GatherContext } from "../harvester";
import { asObject } from "../shared/loose-json";
import { PageSize } from "../shared/smaller-pages";
import { ActionRefused, callAction, notCkan } from "./action-api";
import { type CkanOptions, filterClauses, quoted } from "./options";

const Results = z.object({
  count: z.coerce.number().int().min(0).optional(),
  results: z.custom<unknown[]>(Array.isArray),
});

export interface SearchPage extends z.infer<typeof Results> {
  /** The page is as long as was asked for, so another may follow whatever `count` says. */
  full: boolean;
  sourceTime?: Date;
}

/** What a portal has agreed to. Imitations of CKAN refuse one or both. */
export type Features = { sorted: boolean; dated: boolean };

export type Search = (
  features: Features,
  place: { id?: string; after?: string; start?: number; rows?: number },
) => Promise<SearchPage>;

/** CKAN's own limit on rows, unless a site has changed it. */
const IDENTIFIERS_AT_ONCE = 1000;

/** Makes the function that asks for one page, of packages or of their ids alone. */
export function packageSearch(
  { url, options, since, http, sampleSize }: GatherContext<CkanOptions, unknown>,
  { idsOnly = false } = {},
): Search {
  const pageSize = new PageSize(
    idsOnly ? IDENTIFIERS_AT_ONCE : Math.min(options.pageSize, sampleSize ?? Infinity),
  );

  return (features, { id, after, start = 0, rows: most }) => {
    const clauses = filterClauses(options);
    if (features.dated && since) clauses.push(`+metadata_modified:[${since.toISOString()} TO *]`);
    if (id !== undefined) clauses.push(`+id:${quoted(id)}`);
    if (after !== undefined) clauses.push(`+id:{${quoted(after)} TO *]`);

    return pageSize.ask(async (rows, request) => {
      const query = {
        q: options.query || undefined,
        fq: clauses.join(" ") || undefined,
        fl: idsOnly ? "id" : undefined,
        sort: features.sorted ? "id asc" : undefined,
        rows,
        start,
      };
      const { result, sourceTime } = await callAction(http, url, "package_search", query, request);
      const page = Results.safeParse(
        Array.isArray(result) ? { results: result, count: result.length } : result,
      );
      if (!page.success) throw notCkan("package_search");
      // Up to 2.6, and in imitations, `fl` is ignored.
      if (idsOnly && page.data.results.some((item) => "title" in asObject(item)))
        throw new SourceError("no-identifiers", message("harvesters.ckan.noIdentifierList"));
      return { ...page.data, full: page.data.results.length >= rows, sourceTime };
    }, most);
  };
}

/** Older portals answer a query that Solr cannot parse with status 500. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ActionRefused || (error instanceof SourceError && error.status === 500);
}

/** Asks for the first page with everything we would like, then with less until the portal agrees. */
export async function negotiate(search: Search, dated: boolean): Promise<[Features, SearchPage]> {
  const offers = [true, false].flatMap((sorted) =>
    [...new Set([dated, false])].map((dated) => ({ sorted, dated })),
  );
  let refusal: unknown;
  for (const features of offers) {
    try {
      return [features, await search(features, {})];
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}
