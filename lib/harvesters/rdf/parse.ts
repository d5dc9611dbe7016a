import type { Duplex } from "node:stream";
import { finished } from "node:stream/promises";
import type * as RDF from "@rdfjs/types";
import { maxPieceLength, pieceTooLarge } from "../../http/limits";
import { type OpenDocument, streamText } from "../../http/open-document";
import { message } from "../../messages/message";
import type { DocumentGraph } from "./document-graph";
import { addQuad } from "./graph";
import { pastLimit, syntaxError } from "./refusals";

export type StreamedSyntax = "Turtle" | "RDF/XML";

/** Far more than the stray brackets in a catalog's texts add up to. */
const MAX_OPEN_BRACKETS = 100_000;
/** A long dump has more of them, so one is forgiven in every so many characters. */
const LENGTH_PER_STRAY_BRACKET = 1000;

/** Adds a document's triples to a graph as they arrive. N-Triples is Turtle too. */
export async function parseTriples(
  document: OpenDocument,
  syntax: StreamedSyntax,
  graph: DocumentGraph,
  maxLength: number,
): Promise<void> {
  const [parser, parts] = await prepare(document, syntax);
  let fault: unknown;
  let length = 0;
  let lastTripleAt = 0;
  parser.on("error", (error) => (fault ??= error));
  parser.on("data", (quad: RDF.Quad) => {
    lastTripleAt = length;
    addQuad(graph, quad);
  });

  for await (const part of parts) {
    if (fault) break;
    if (length > maxLength) return void (graph.isWhole = false);
    if (length - lastTripleAt > maxPieceLength()) throw pieceTooLarge();
    await graph.makeRoom();
    length += part.length;
    if (part) parser.write(Buffer.from(part));
  }
  if (!fault) await finished(parser.end()).catch(() => {});
  if (fault) throw syntaxError(syntax, fault);
}

async function prepare(
  document: OpenDocument,
  syntax: StreamedSyntax,
): Promise<[Duplex, AsyncIterable<string>]> {
  const text = streamText(document);
  if (syntax === "RDF/XML") {
    const { readableXml, StrictRdfXmlParser } = await import("./xml-parser");
    return [new StrictRdfXmlParser(document.url) as unknown as Duplex, readableXml(text)];
  }
  const { StreamParser } = await import("./turtle-parser");
  return [new StreamParser({ baseIRI: document.url }) as unknown as Duplex, withinDepth(text)];
}

async function* withinDepth(turtle: AsyncIterable<string>): AsyncGenerator<string> {
  let open = 0;
  for await (const part of turtle) {
    open = Math.max(0, open - part.length / LENGTH_PER_STRAY_BRACKET);
    for (const [bracket] of part.matchAll(/[[\]()]/g)) open += bracket === "[" || bracket === "(" ? 1 : -1;
    if (open > MAX_OPEN_BRACKETS)
      throw pastLimit(message("harvesters.rdf.tooDeep", { limit: MAX_OPEN_BRACKETS }));
    yield part;
  }
}
