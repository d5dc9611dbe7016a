import { type OpenDocument, peek } from "../../http/open-document";
import type { HttpClient, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { ContextLoader } from "./contexts";
import { DocumentGraph } from "./document-graph";
import { parseJsonLd } from "./json-ld";
import { parseTriples, type StreamedSyntax } from "./parse";

export type Syntax = StreamedSyntax | "JSON-LD" | "data.json";

const ACCEPT =
  "text/turtle, application/rdf+xml;q=0.9, application/json;q=0.8, application/ld+json;q=0.7, */*;q=0.1";

export async function openDocument(
  http: HttpClient,
  url: string,
  options: RequestOptions = {},
): Promise<OpenDocument> {
  return peek(await http.stream(url, { accept: ACCEPT, ...options }));
}

const WEB_PAGE = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^]*?-->\s*)*<(?:!doctype html|html|head|body)\b/i;
const STARTS_WITH_IRI = /^\s*<(?:[a-z][\w+.-]*:[^\s<>]*|[#/][^\s<>]*|)>\s+(?:a\s|<[^\s<>]*>\s|\w*:\w)/i;
const US_SCHEMA = /"(?:@context|conformsTo|describedBy)"\s*:\s*"https?:[^"]*project-open-data/;
const LINKED_DATA_KEY = /"(?:@graph|(?:dcat|dct|dcterms|hydra):\w+|https?:[^"]+)"\s*:/;

/** Goes by the content, because servers send every one of these under the wrong Content-Type. */
export function syntaxOf({ head }: OpenDocument): Syntax {
  const first = /\S/.exec(head)?.[0];
  if (!first || WEB_PAGE.test(head)) {
    const words = message(first ? "harvesters.rdf.webPage" : "harvesters.rdf.emptyReply");
    throw new SourceError("unexpected-reply", words, { remedy: "settings" });
  }
  if (first === "<") return STARTS_WITH_IRI.test(head) ? "Turtle" : "RDF/XML";
  if (!/^\s*(?:\{|\[\s*[[{\]"\dn])/.test(head)) return "Turtle";

  // DCAT-US is JSON-LD in name, but its publishers write it as plain JSON and their contexts do not fit.
  const hasContext = head.includes('"@context"');
  if (US_SCHEMA.test(head) || (!hasContext && /"dataset"\s*:\s*\[/.test(head))) return "data.json";
  return LINKED_DATA_KEY.test(head) || (hasContext && !/dcat-us/i.test(head)) ? "JSON-LD" : "data.json";
}

/**
 * All of a document's triples, or none: a parser gives some before it meets an error. With `maxLength`, those
 * of its start. The graph must be closed.
 */
export async function readGraph(
  document: OpenDocument,
  contexts: ContextLoader,
  maxLength = Infinity,
  signal?: AbortSignal,
): Promise<DocumentGraph> {
  const graph = new DocumentGraph(signal);
  try {
    const syntax = syntaxOf(document);
    if (syntax === "Turtle" || syntax === "RDF/XML") await parseTriples(document, syntax, graph, maxLength);
    else await parseJsonLd(document, contexts, graph, maxLength);
    await graph.finish();
    return graph;
  } catch (error) {
    graph.close();
    throw error;
  } finally {
    document.cancel();
  }
}
