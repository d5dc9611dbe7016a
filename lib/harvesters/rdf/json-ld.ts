import { setImmediate as nextTurn } from "node:timers/promises";
import type { JsonLdDocument, Options } from "jsonld";
import { parseJson } from "../../http/parse-json";
import { messageOf, SourceError } from "../../model/errors";
import { asList, asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import type { ContextLoader } from "./contexts";
import { Graph, literal, type Term } from "./graph";
import { syntaxError } from "./refusals";
import { NAMESPACES, RDF_TYPE } from "./vocabulary";

const NODES_AT_ONCE = 250;

/** Feeds forget to declare these. */
const { dcat, dct, foaf, hydra, vcard, xsd } = NAMESPACES;
const USUAL_PREFIXES = { dcat, dct, foaf, hydra, vcard, xsd };

/**
 * Expands a document and walks the result. The library's own conversion to triples is far slower, and
 * silently drops every IRI that has a space in it.
 */
export async function parseJsonLd(text: string, base: string, loadContext: ContextLoader): Promise<Graph> {
  const { default: jsonld } = await import("jsonld");
  const document = parseJson(text);
  let unreachable: unknown;
  const documentLoader = async (url: string): Promise<unknown> => {
    // The library resolves relative links inside a context in place, and a context serves many pages.
    const context = await loadContext(url).catch((error: unknown) => Promise.reject((unreachable = error)));
    return { documentUrl: url, document: structuredClone(context) };
  };

  const options = { base, expandContext: USUAL_PREFIXES, documentLoader } as Options.Expand;
  const graph = new Graph();
  const add = nodeWriter(graph);
  try {
    for (const part of partsOf(document)) {
      asObjects(await jsonld.expand(part as JsonLdDocument, options)).forEach(add);
      await nextTurn();
    }
  } catch (cause) {
    if (!unreachable) throw syntaxError("JSON-LD", cause);
    throw new SourceError(
      "context",
      `The feed's JSON-LD context could not be read. ${messageOf(unreachable)}`,
      { cause },
    );
  }
  return graph;
}

/** Cuts a catalog's long list into documents of their own, so that expanding it neither stalls nor swells. */
function* partsOf(document: unknown): Generator<unknown> {
  const root = Array.isArray(document) ? { "@graph": document } : asObject(document);
  const key = Object.keys(root).find((name) => /^@graph$|datasets?$/.test(name) && Array.isArray(root[name]));
  const list = key ? asList(root[key]) : [];
  if (!key || list.length === 0) return yield root;
  while (list.length > 0) yield { ...root, [key]: list.splice(0, NODES_AT_ONCE) };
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
