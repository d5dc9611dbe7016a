import { message } from "../../messages/message";
import { isUnfilled } from "../../model/text/placeholders";
import { PROPERTIES } from "../../vocabulary/dcat-properties";
import { ALL_DATASETS, DATA_SERVICE, DCAT_DATASETS, iri, type Name } from "../../vocabulary/namespaces";
import type { Entry } from "../harvester";
import { nameApart } from "../shared/name-apart";
import type { Description } from "../../model/dataset/statements";
import { type Graph, isBlank, type NodeId } from "./graph";

export function entryFor(graph: Graph, node: NodeId, remoteId: string | undefined): Entry<Description> {
  const raw = graph.describe(node);
  if (!remoteId)
    return {
      error: message("harvesters.rdf.noIdentifier"),
      record: raw,
    };
  return raw ? { remoteId, raw } : { remoteId, error: message("harvesters.rdf.tooLarge") };
}

const ownIri = (node: NodeId): string | undefined => (isBlank(node) ? undefined : node);

/**
 * Lists the datasets of one page. The key is `dct:identifier`, which outlives a renamed IRI. Catalogs
 * that merge several publishers repeat identifiers, and the IRI then tells those datasets apart.
 * Where there are several pages, `services` carries the keys of those that have been listed.
 */
export function* dcatEntries(graph: Graph, services?: Set<string>): Generator<Entry<Description>> {
  for (const node of graph.ofType(DCAT_DATASETS)) {
    const identifier = identifierOf(graph, node);
    const isNamed = identifier && !isUnfilled(identifier);
    const otherId = isNamed
      ? (ownIri(node) ?? nameApart(identifier, [textOf(graph, node, "dct:title")]))
      : undefined;
    yield { ...entryFor(graph, node, isNamed ? identifier : ownIri(node)), otherId };
  }
  yield* serviceEntries(graph, services);
}

/**
 * A service is keyed by its IRI first, because many carry the identifier of the dataset that they serve. One
 * with no IRI that gives access to a distribution is a part of that.
 */
function* serviceEntries(graph: Graph, listed?: Set<string>): Generator<Entry<Description>> {
  const services = graph.ofType([DATA_SERVICE]).filter((node) => !graph.isA(node, DCAT_DATASETS));
  const parts = new Set(services.length > 0 ? graph.allObjects(iri("dcat:accessService")) : []);
  for (const node of services) {
    if (isBlank(node) && parts.has(node)) continue;
    if (!PROPERTIES.title.some((name) => graph.objects(node, iri(name)).length > 0)) {
      yield { skip: message("harvesters.rdf.untitledService") };
      continue;
    }
    const key = ownIri(node) ?? textOf(graph, node, "dcat:endpointURL") ?? identifierOf(graph, node);
    // Each page of a feed describes the services of its own datasets again.
    if (key && listed?.has(key)) continue;
    // A copy, because a slice of the page's text would keep the whole page in memory.
    if (key) listed?.add(structuredClone(key));
    yield entryFor(graph, node, key);
  }
}

const identifierOf = (graph: Graph, node: NodeId): string | undefined =>
  textOf(graph, node, "dct:identifier");

function textOf(graph: Graph, node: NodeId, name: Name): string | undefined {
  const texts = graph
    .objects(node, iri(name))
    .map((term) => (typeof term === "string" ? ownIri(term) : term["@value"].trim()));
  return texts.filter(Boolean).sort()[0];
}

export const VOID_PARTS = ["void:classPartition", "void:propertyPartition"] as const;
const PART_OF_VOID = message("harvesters.rdf.partOfVoid");

/** Lists the datasets of a VoID description, keyed by IRI as an endpoint's are. */
export function* voidEntries(graph: Graph): Generator<Entry<Description>> {
  const parts = new Set(VOID_PARTS.flatMap((name) => graph.allObjects(iri(name))));
  const linked = new Set(graph.allObjects(iri("void:objectsTarget")));
  for (const own of graph.allObjects(iri("void:subjectsTarget"))) linked.delete(own);

  for (const node of new Set([...graph.ofType([...ALL_DATASETS, iri("void:Linkset")]), ...parts])) {
    if (typeof node !== "string") continue;
    if (parts.has(node) || graph.isA(node, [iri("void:Linkset")])) yield { skip: PART_OF_VOID };
    else if (linked.has(node) && !graph.isA(node, DCAT_DATASETS))
      yield { skip: message("harvesters.rdf.linkTarget") };
    else yield entryFor(graph, node, ownIri(node) ?? identifierOf(graph, node));
  }
}
