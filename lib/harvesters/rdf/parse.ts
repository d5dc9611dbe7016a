import type { Duplex } from "node:stream";
import { Readable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import type * as RDF from "@rdfjs/types";
import { SourceError } from "../../model/errors";
import { repairCharacters } from "../../xml/repair";
import type { ContextLoader } from "./contexts";
import { Graph, literal, type Term } from "./graph";
import { parseJsonLd } from "./json-ld";
import { syntaxError } from "./syntax-error";

export type RdfSyntax = "Turtle" | "RDF/XML" | "JSON-LD";

export interface RdfDocument {
  syntax: RdfSyntax;
  text: string;
  base: string;
  contexts: ContextLoader;
}

const CHUNK = 2 ** 16;
/** Entities are for namespaces. A long one, named many times, is a way to exhaust memory. */
const LONG_ENTITY = /<!ENTITY\s+\S+\s+["'][^"']{500}/;

/** All of a document's triples, or none: a parser gives some before it meets an error. */
export async function parseRdf(document: RdfDocument): Promise<Graph> {
  if (document.syntax === "JSON-LD") return parseJsonLd(document.text, document.base, document.contexts);

  const graph = new Graph();
  const [parser, text] = await prepare(document);
  parser.on("data", ({ subject, predicate, object }: RDF.Quad) => {
    if (predicate.value.includes(":")) graph.add(termOf(subject) as string, predicate.value, termOf(object));
  });
  try {
    await pipeline(Readable.from(chunksOf(text)), parser);
    if (!parser.readableEnded) await finished(parser);
  } catch (cause) {
    throw syntaxError(document.syntax, cause);
  }
  return graph;
}

async function prepare({ syntax, text, base }: RdfDocument): Promise<[Duplex, string]> {
  if (syntax === "Turtle") {
    const { StreamParser } = await import("n3");
    return [new StreamParser({ baseIRI: base }) as unknown as Duplex, text];
  }

  if (LONG_ENTITY.test(text)) {
    throw new SourceError("too-large", "The feed defines an XML entity of over 500 characters.", {
      remedy: "source",
    });
  }
  const { RdfXmlParser } = await import("rdfxml-streaming-parser");
  const parser = new RdfXmlParser({
    baseIRI: base,
    validateUri: false,
    allowDuplicateRdfIds: true,
    trackPosition: true,
  });
  // The library never closes its XML reader, so a document that was cut short would pass as a whole one.
  parser._flush = (done) => {
    (parser as unknown as { saxParser: { close(): void } }).saxParser.close();
    done();
  };
  return [parser as unknown as Duplex, text.includes("<!ENTITY") ? text : repairCharacters(text)];
}

/** Gives way between chunks, so that a large document does not stall the job's heartbeat. */
async function* chunksOf(text: string): AsyncGenerator<Buffer> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + CHUNK;
    if (/[\ud800-\udbff]/.test(text[end - 1] ?? "")) end++;
    yield Buffer.from(text.slice(start, end));
    await nextTurn();
  }
}

function termOf(term: RDF.Term): Term {
  if (term.termType === "Literal") return literal(term.value, term.language, term.datatype.value);
  return term.termType === "NamedNode" ? term.value : `_:${term.value}`;
}
