import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import type { Description } from "../../model/dataset/statements";
import { byCursor } from "../shared/paging";
import { type Ask, describeAll } from "./describe";
import type { SparqlOptions } from "./options";
import {
  countQuery,
  countUnnamedQuery,
  DEFAULT_GRAPH,
  EVERY_GRAPH,
  listedPattern,
  oneGraph,
  pageQuery,
  type Scope,
} from "./queries";
import { select } from "./select";

const PAGE_SIZE = 500;

export type Cursor = string;

export interface Survey {
  ask: Ask;
  scope: Scope;
  total: number;
}

/** Finds out where the store keeps its datasets, and how many it has. */
export async function survey({ http, url, options }: GatherContext<SparqlOptions, Cursor>): Promise<Survey> {
  const ask: Ask = (query, request) => select(http, url, query, request);
  const within = async (scope: Scope): Promise<Survey> => ({
    ask,
    scope,
    total: await count(ask, countQuery(listedPattern(options, scope))),
  });
  if (options.graph) return within(oneGraph(options.graph));
  if (options.list === "graphs") return within(EVERY_GRAPH);

  const plain = await within(DEFAULT_GRAPH);
  const everywhere = await within(EVERY_GRAPH).catch((error: unknown) => {
    // A store of plain triples does not know GRAPH.
    if (error instanceof SourceError && error.status === 400) return plain;
    throw error;
  });
  return everywhere.total > plain.total ? everywhere : plain;
}

export async function* listEndpoint(
  { ask, scope, total }: Survey,
  context: GatherContext<SparqlOptions, Cursor>,
): AsyncGenerator<Page<Description, Cursor>, ListingEnd> {
  const { options } = context;
  const pattern = listedPattern(options, scope);

  yield* byCursor(context, {
    pageSize: PAGE_SIZE,
    async read({ cursor, size, options: request }) {
      const { rows } = await ask(pageQuery(pattern, cursor, size), request);
      const nodes = rows.map(({ d }) => d).filter((node) => typeof node === "string");
      const entries = await describeAll(ask, scope, nodes);
      // Only an empty page is the end: a server's cap on rows makes short ones.
      return {
        entries: options.list === "graphs" ? entries : entries.map(unlessBare),
        next: nodes.at(-1),
        total,
      };
    },
  });

  // A store that is being reloaded ends a listing early, and only its count shows that.
  const remaining = await count(ask, countQuery(pattern));
  const unnamed = options.list === "datasets" ? await count(ask, countUnnamedQuery(scope)) : 0;
  if (unnamed > 0) {
    const skip = message("harvesters.sparql.blankNode");
    yield { entries: Array.from({ length: Math.min(unnamed, 10_000) }, () => ({ skip })) };
  }
  return remaining < total
    ? {
        coverage: "unproven",
        reason: message("harvesters.sparql.totalFell", { from: total, to: remaining }),
      }
    : { coverage: "complete" };
}

/** A listed dataset has a type at least. An empty answer must not replace what is known of it. */
function unlessBare(entry: Entry<Description>): Entry<Description> {
  if (!("raw" in entry) || Object.keys(entry.raw).length > 1) return entry;
  return { remoteId: entry.remoteId, error: message("harvesters.sparql.undescribed") };
}

async function count(ask: Ask, query: string): Promise<number> {
  const [row] = (await ask(query)).rows;
  // Some stores give no row at all when there is nothing to count.
  return typeof row?.n === "object" ? Number(row.n["@value"]) : 0;
}
