import { z } from "zod";
import { statusFailure } from "../../http/failures";
import type { HttpClient, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { truncate } from "../../model/text/clean-text";
import { literal, type Term } from "../rdf/graph";
import { unexpectedReply } from "../shared/failures";
import { asObject, asText, isObject } from "../shared/loose-json";

// An answer has tens of thousands of terms, so each is checked as it is read and not copied by a schema first.
const Results = z.object({ results: z.object({ bindings: z.custom<unknown[]>(Array.isArray) }) });

/** An unbound variable is absent. */
export type Row = Record<string, Term | undefined>;

export interface Answer {
  rows: Row[];
  /** The server stopped at its own cap on rows. */
  capped: boolean;
}

export const RESULTS_TYPE = "application/sparql-results+json, application/json;q=0.5";

/** How Virtuoso, Fuseki, RDF4J and QLever say that a query ran out of time, in an error or after half an answer. */
const OUT_OF_TIME = /S1TAT|timed out|took too long|cancelled due to timeout|!!!!>>#/i;

export async function select(
  http: HttpClient,
  url: string,
  query: string,
  options?: RequestOptions,
): Promise<Answer> {
  const response = await http.get(url, {
    ...options,
    query: { query },
    accept: RESULTS_TYPE,
    readErrors: (status) => [400, 429, 500, 503].includes(status),
  });
  const { status, headers, bytes } = response;
  const outOfTime = (): SourceError => new SourceError("timeout", message("harvesters.sparql.outOfTime"));
  if (status === 206 || headers.has("x-sql-state")) throw outOfTime();
  if (status >= 400) {
    const said = Buffer.from(bytes.subarray(0, 1000)).toString().trim();
    if (OUT_OF_TIME.test(said)) throw outOfTime();
    if (status === 429 || status === 503) throw statusFailure(new URL(response.url), status);
    const why = truncate(said.split("\n", 1)[0] ?? "", 200);
    throw new SourceError("query-refused", message("harvesters.sparql.refused", { status, why }), { status });
  }

  let body: unknown;
  try {
    body = response.json();
  } catch (error) {
    throw OUT_OF_TIME.test(Buffer.from(bytes.subarray(-1000)).toString()) ? outOfTime() : error;
  }
  const parsed = Results.safeParse(body);
  if (!parsed.success) throw notResults();
  const rows = parsed.data.results.bindings.map(rowOf);
  // Some servers cap without a word, always at a round number.
  const cap = Number(headers.get("x-sparql-maxrows") ?? Infinity);
  return { rows, capped: rows.length >= cap || (rows.length > 0 && rows.length % 1000 === 0) };
}

const notResults = (): SourceError => unexpectedReply(message("harvesters.sparql.notResults"));

function rowOf(bindings: unknown): Row {
  if (!isObject(bindings)) throw notResults();
  const row: Row = {};
  for (const name in bindings) row[name] = termOf(asObject(bindings[name]));
  return row;
}

function termOf({ type, value, datatype, "xml:lang": language }: Record<string, unknown>): Term {
  if (typeof type !== "string" || value == null) throw notResults();
  const text = String(value);
  if (type === "uri") return text;
  return type === "bnode" ? `_:${text}` : literal(text, asText(language), asText(datatype));
}
