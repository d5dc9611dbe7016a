import type { Entry } from "../harvester";
import { type Description, type Graph, isBlank, type NodeId } from "./graph";
import { ALL_DATASETS, DCAT_DATASETS, iri } from "./vocabulary";

export function entryFor(graph: Graph, node: NodeId, remoteId: string | undefined): Entry<Description> {
  if (!remoteId)
    return { error: "The dataset has neither an IRI nor a dct:identifier. Give it one at the source." };
  const raw = graph.describe(node);
  return raw
    ? { remoteId, raw }
    : { remoteId, error: "The dataset's description is too large to be one record." };
}

const ownIri = (node: NodeId): string | undefined => (isBlank(node) ? undefined : node);

/**
 * Lists the datasets of one page. The key is `dct:identifier`, which outlives a renamed IRI. Catalogs
 * that merge several publishers repeat identifiers, and the IRI then tells those datasets apart.
 * `owners` carries who has which identifier from page to page.
 */
export function* dcatEntries(graph: Graph, owners: Map<string, NodeId>): Generator<Entry<Description>> {
  const datasets = graph
    .ofType(DCAT_DATASETS)
    .map((node) => ({ node, identifier: identifierOf(graph, node) }));
  const uses = new Map<string | undefined, number>();
  for (const { identifier } of datasets) uses.set(identifier, (uses.get(identifier) ?? 0) + 1);

  for (const { node, identifier } of datasets) {
    const isShared = !identifier || uses.get(identifier) !== 1 || (owners.get(identifier) ?? node) !== node;
    // A copy, because a slice of the page's text would keep the whole page in memory.
    if (!isShared) owners.set(structuredClone(identifier), structuredClone(node));
    yield entryFor(graph, node, isShared ? (ownIri(node) ?? identifier) : identifier);
  }
  for (const service of graph.ofType([iri("dcat:DataService")])) {
    if (!graph.isA(service, DCAT_DATASETS)) yield { skip: "A data service is not a dataset" };
  }
}

function identifierOf(graph: Graph, node: NodeId): string | undefined {
  const texts = graph
    .objects(node, iri("dct:identifier"))
    .map((term) => (typeof term === "string" ? ownIri(term) : term["@value"].trim()));
  return texts.filter(Boolean).sort()[0];
}

export const VOID_PARTS = ["void:classPartition", "void:propertyPartition"] as const;
const PART_OF_VOID = "A VoID linkset or partition is not a dataset";

/** Lists the datasets of a VoID description, keyed by IRI as an endpoint's are. */
export function* voidEntries(graph: Graph): Generator<Entry<Description>> {
  const parts = new Set(VOID_PARTS.flatMap((name) => graph.allObjects(iri(name))));
  const linked = new Set(graph.allObjects(iri("void:objectsTarget")));
  for (const own of graph.allObjects(iri("void:subjectsTarget"))) linked.delete(own);

  for (const node of new Set([...graph.ofType([...ALL_DATASETS, iri("void:Linkset")]), ...parts])) {
    if (typeof node !== "string") continue;
    if (parts.has(node) || graph.isA(node, [iri("void:Linkset")])) yield { skip: PART_OF_VOID };
    else if (linked.has(node) && !graph.isA(node, DCAT_DATASETS))
      yield { skip: "It is only the target of a linkset" };
    else yield entryFor(graph, node, ownIri(node) ?? identifierOf(graph, node));
  }
}
