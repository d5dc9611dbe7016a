import Negotiator from "negotiator";
import type { Extension } from "./dcat/syntaxes";

/** The page comes first, so that a client with no preference gets it. */
const EXTENSIONS = new Map<string, Extension | undefined>([
  ["text/html", undefined],
  ["application/xhtml+xml", undefined],
  ["text/turtle", "ttl"],
  ["application/rdf+xml", "rdf"],
  ["application/ld+json", "jsonld"],
  ["text/n3", "ttl"],
  ["application/json", "jsonld"],
]);

/** The RDF syntax that a client would rather have than a dataset's page. */
export function preferredSyntax(accept: string | null): Extension | undefined {
  const best = new Negotiator({ headers: { accept: accept ?? "*/*" } }).mediaType([...EXTENSIONS.keys()]);
  return EXTENSIONS.get(best ?? "");
}
