import type { JsonLdDocument, Options } from "jsonld";
import type { OpenDocument } from "../../http/open-document";
import { message } from "../../messages/message";
import { SourceError, wordsOf } from "../../model/errors";
import { NAMESPACES, RDF_TYPE } from "../../vocabulary/namespaces";
import { asList, asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import type { ContextLoader } from "./contexts";
import type { DocumentGraph } from "./document-graph";
import { type Graph, literal, type Term } from "./graph";
import { partsOf } from "./json-ld-parts";
import { syntaxError } from "./refusals";

/** Feeds forget to declare these. */
const { dcat, dct, foaf, hydra, vcard, xsd } = NAMESPACES;
const USUAL_PREFIXES = { dcat, dct, foaf, hydra, vcard, xsd };

/**
 * Expands a document and walks the result. The library's own conversion to triples is far slower, and
 * silently drops every IRI that has a space in it.
 */
export async function parseJsonLd(
  document: OpenDocument,
  loadContext: ContextLoader,
  graph: DocumentGraph,
  maxLength: number,
): Promise<void> {
  const { default: jsonld } = await import("jsonld");
  let unreachable: unknown;
  const documentLoader = async (url: string): Promise<unknown> => {
    // The library resolves relative links inside a context in place, and a context serves many pages.
    const context = await loadContext(url).catch((error: unknown) => Promise.reject((unreachable = error)));
    return { documentUrl: url, document: structuredClone(context) };
  };

  const options = { base: document.url, expandContext: USUAL_PREFIXES, documentLoader } as Options.Expand;
  const add = nodeWriter(graph);
  for await (const part of partsOf(document, maxLength, () => (graph.isWhole = false))) {
    try {
      asObjects(await jsonld.expand(part as JsonLdDocument, options)).forEach(add);
    } catch (cause) {
      if (!unreachable) throw syntaxError("JSON-LD", cause);
      throw new SourceError(
        "context",
        message("harvesters.rdf.contextUnread", { cause: wordsOf(unreachable) }),
        { cause },
      );
    }
    await graph.makeRoom();
    await graph.giveWay();
  }
}

/** Makes the function that adds an expanded node to the graph, and returns what stands for it there. */
function nodeWriter(graph: Graph): (node: JsonObject) => Term {
  let blanks = 0;

  function add(node: JsonObject): Term {
    const value = node["@value"];
    if (value !== undefined) {
      const text = typeof value === "object" ? JSON.stringify(value) : String(value);
      return literal(text, asText(node["@language"]), asText(node["@type"]));
    }

    // The space keeps these labels apart from any that the document gives.
    const id = asText(node["@id"]) ?? `_: ${blanks++}`;
    for (const type of asTexts(node["@type"])) graph.add(id, RDF_TYPE, type);
    for (const [key, values] of Object.entries(node)) {
      if (key === "@graph" || key === "@included") asObjects(values).forEach(add);
      else if (key[0] !== "@") for (const item of itemsOf(values)) graph.add(id, key, add(item));
    }
    for (const [predicate, subjects] of Object.entries(asObject(node["@reverse"]))) {
      for (const subject of asObjects(subjects)) graph.add(add(subject) as string, predicate, id);
    }
    return id;
  }

  return add;
}

/** A list's items count as values of the property itself. */
function itemsOf(values: unknown): JsonObject[] {
  return asObjects(asObjects(values).flatMap((value) => ("@list" in value ? asList(value["@list"]) : value)));
}
