import { type Duplex, Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type * as RDF from "@rdfjs/types";
import type { ContextLoader } from "./contexts";
import { Graph, literal, type Term } from "./graph";
import { parseJsonLd } from "./json-ld";
import { pastLimit, syntaxError } from "./refusals";

export type RdfSyntax = "Turtle" | "RDF/XML" | "JSON-LD";

export interface RdfDocument {
  syntax: RdfSyntax;
  text: string;
  base: string;
  contexts: ContextLoader;
}

const CHUNK = 2 ** 16;
/** Far more than the stray brackets in a catalog's texts add up to. */
const MAX_OPEN_BRACKETS = 100_000;

/** All of a document's triples, or none: a parser gives some before it meets an error. */
export async function parseRdf(document: RdfDocument): Promise<Graph> {
  if (document.syntax === "JSON-LD") return parseJsonLd(document.text, document.base, document.contexts);

  const graph = new Graph();
  const collect = new Writable({
    objectMode: true,
    write({ subject, predicate, object }: RDF.Quad, _encoding, done) {
      try {
        if (predicate.value.includes(":"))
          graph.add(termOf(subject) as string, predicate.value, termOf(object));
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });
  const [parser, text] = await prepare(document);
  try {
    await pipeline(Readable.from(chunksOf(text)), parser, collect);
  } catch (cause) {
    throw syntaxError(document.syntax, cause);
  }
  return graph;
}

async function prepare({ syntax, text, base }: RdfDocument): Promise<[Duplex, string]> {
  if (syntax === "RDF/XML") {
    const { readableXml, StrictRdfXmlParser } = await import("./xml-parser");
    return [new StrictRdfXmlParser(base) as unknown as Duplex, readableXml(text)];
  }

  let open = 0;
  for (const [bracket] of text.matchAll(/[[\]()]/g)) {
    open += bracket === "[" || bracket === "(" ? 1 : -1;
    if (open > MAX_OPEN_BRACKETS)
      throw pastLimit(`is nested deeper than the limit of ${MAX_OPEN_BRACKETS} levels`);
  }
  const { StreamParser } = await import("./turtle-parser");
  return [new StreamParser({ baseIRI: base }) as unknown as Duplex, text];
}

/** Gives way between chunks, so that a large document does not stall the job's heartbeat. */
async function* chunksOf(text: string): AsyncGenerator<Buffer> {
  for (let start = 0; start < text.length;) {
    const splitsPair = /[\ud800-\udbff]/.test(text[start + CHUNK - 1] ?? "");
    yield Buffer.from(text.slice(start, (start += CHUNK + Number(splitsPair))));
    await nextTurn();
  }
}

function termOf(term: RDF.Term): Term {
  if (term.termType === "Literal") return literal(term.value, term.language, term.datatype.value);
  return term.termType === "NamedNode" ? term.value : `_:${term.value}`;
}
