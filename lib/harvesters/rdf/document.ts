import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { config } from "../../config";
import { charsetOf, decodeText } from "../../http/decode-text";
import type { HttpClient, HttpStream, RequestOptions } from "../../http/types";
import { SourceError } from "../../model/errors";
import { readAhead } from "../shared/read-ahead";
import type { ContextLoader } from "./contexts";
import type { Graph } from "./graph";
import { parseRdf, type RdfSyntax } from "./parse";

export type Syntax = RdfSyntax | "data.json";

/** A reply whose beginning has been read, to see what it is. `body` still gives all of it. */
export interface OpenDocument extends HttpStream {
  head: string;
  encoding: string | undefined;
}

const ACCEPT =
  "text/turtle, application/rdf+xml;q=0.9, application/json;q=0.8, application/ld+json;q=0.7, */*;q=0.1";
const HEAD_BYTES = 32_768;
const XML_ENCODING = /^\s*<\?xml\s[^>]*encoding\s*=\s*["'](?!utf-?16)([\w.:-]+)["']/i;

export async function openDocument(
  http: HttpClient,
  url: string,
  options: RequestOptions = {},
): Promise<OpenDocument> {
  const stream = await http.stream(url, { accept: ACCEPT, ...options });
  const { start: read, body } = await readAhead(stream.body, HEAD_BYTES);
  const start = Buffer.concat(read).subarray(0, HEAD_BYTES);
  const marked = getBOMEncoding(start) ?? undefined;
  const head = new TextDecoder(marked).decode(start);
  const encoding = marked ?? XML_ENCODING.exec(head)?.[1] ?? charsetOf(stream.headers);
  return { ...stream, cancel: () => stream.cancel(), body, head, encoding };
}

const WEB_PAGE = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^]*?-->\s*)*<(?:!doctype html|html|head|body)\b/i;
const STARTS_WITH_IRI = /^\s*<(?:[a-z][\w+.-]*:[^\s<>]*|[#/][^\s<>]*|)>\s+(?:a\s|<[^\s<>]*>\s|\w*:\w)/i;
const US_SCHEMA = /"(?:@context|conformsTo|describedBy)"\s*:\s*"https?:[^"]*project-open-data/;
const LINKED_DATA_KEY = /"(?:@graph|(?:dcat|dct|dcterms|hydra):\w+|https?:[^"]+)"\s*:/;

/** Goes by the content, because servers send every one of these under the wrong Content-Type. */
export function syntaxOf({ head }: OpenDocument): Syntax {
  const first = /\S/.exec(head)?.[0];
  if (!first || WEB_PAGE.test(head)) {
    const sent = first ? "a web page" : "an empty reply";
    const message = `The source sent ${sent} instead of a catalog. It may be down or want a login, or the URL may be wrong.`;
    throw new SourceError("unexpected-reply", message, { remedy: "settings" });
  }
  if (first === "<") return STARTS_WITH_IRI.test(head) ? "Turtle" : "RDF/XML";
  if (!/^\s*(?:\{|\[\s*[[{\]"\dn])/.test(head)) return "Turtle";

  // DCAT-US is JSON-LD in name, but its publishers write it as plain JSON and their contexts do not fit.
  const hasContext = head.includes('"@context"');
  if (US_SCHEMA.test(head) || (!hasContext && /"dataset"\s*:\s*\[/.test(head))) return "data.json";
  return LINKED_DATA_KEY.test(head) || (hasContext && !/dcat-us/i.test(head)) ? "JSON-LD" : "data.json";
}

/** For what cannot be read as a stream. */
export async function readText({ body, encoding }: OpenDocument): Promise<string> {
  const limit = config().HARVEST_MAX_RESPONSE_MB;
  const { start, ended } = await readAhead(body, limit * 2 ** 20);
  if (!ended) {
    const message = `The document is larger than the limit of ${limit} MB. Use the source's paged feed, or raise HARVEST_MAX_RESPONSE_MB.`;
    throw new SourceError("too-large", message, { remedy: "settings" });
  }
  return decodeText(Buffer.concat(start), encoding);
}

export async function readGraph(document: OpenDocument, contexts: ContextLoader): Promise<Graph> {
  try {
    const syntax = syntaxOf(document);
    const text = await readText(document);
    return await parseRdf({
      syntax: syntax === "data.json" ? "JSON-LD" : syntax,
      text,
      base: document.url,
      contexts,
    });
  } finally {
    document.cancel();
  }
}
