import type * as RDF from "@rdfjs/types";
import { type Description, inOrder, type Literal, type Value } from "../../model/dataset/statements";
import { ALL_DATASETS, iri, RDF_TYPE } from "../../vocabulary/namespaces";
import { LRUCache } from "lru-cache";

/** An IRI, or a blank node's label after "_:". */
export type NodeId = string;
export type Term = NodeId | Literal;

export const isBlank = (node: NodeId): boolean => node.startsWith("_:");

export function literal(value: string, language?: string, datatype?: string): Literal {
  if (language) return { "@value": value, "@language": language.toLowerCase() };
  return datatype && datatype !== iri("xsd:string")
    ? { "@value": value, "@type": datatype }
    : { "@value": value };
}

/** From a dataset to a distribution to its licence. Nothing that is mapped lies further out. */
const DEPTH = 2;
/** Bounds the work on a graph whose nodes all link to each other. */
export const MAX_VALUES = 500_000;
const WORTH_KEEPING = 50;
const KEPT_LENGTH = 8 * 2 ** 20;

/** These are records of their own, and a change to one must not change those that mention it. */
export const STANDS_ALONE = [...ALL_DATASETS, ...(["dcat:Catalog", "dcat:CatalogRecord"] as const).map(iri)];

/** The objects of one subject, by predicate. */
export type Properties = Map<string, Term[]>;

/** Stands for a node that is too large to be read. */
export const OVERSIZED: Properties = new Map();

/** The triples of one reply, by subject. */
export class Graph {
  protected nodes = new Map<NodeId, Properties>();
  /** Feeds describe a publisher anew inside each of its datasets. Sorting out those repeats is done once. */
  #costly: LRUCache<string, { description: Description; cost: number }> | undefined;
  /** Parsers make a new string for each use of a predicate or a type. */
  protected readonly terms = new Map<string, string>();

  add(subject: NodeId, predicate: string, object: Term): void {
    let properties = this.nodes.get(subject);
    if (!properties) this.nodes.set(subject, (properties = new Map()));
    if (predicate === RDF_TYPE && typeof object === "string") object = this.#shared(object);
    const objects = properties.get(predicate);
    if (!objects) properties.set(this.#shared(predicate), [object]);
    else if (objects.at(-1) !== object) objects.push(object);
  }

  #shared(term: string): string {
    const known = this.terms.get(term);
    if (known === undefined) this.terms.set(term, term);
    return known ?? term;
  }

  protected propertiesOf(node: NodeId): Properties | undefined {
    return this.nodes.get(node);
  }

  objects(subject: NodeId, predicate: string): Term[] {
    return this.propertiesOf(subject)?.get(predicate) ?? [];
  }

  /** What the predicate leads to from any subject. */
  allObjects(predicate: string): Term[] {
    return [...this.nodes.values()].flatMap((properties) => properties.get(predicate) ?? []);
  }

  isA(node: NodeId, types: readonly string[]): boolean {
    return this.objects(node, RDF_TYPE).some((type) => types.includes(type as string));
  }

  ofType(types: readonly string[]): NodeId[] {
    return [...this.nodes.keys()].filter((node) => this.isA(node, types));
  }

  /**
   * One node's record. Predicates and values are sorted and blank labels left out, so it is the same
   * however the source ordered or serialised its triples. Undefined when it is past all reason in size.
   */
  describe(root: NodeId): Description | undefined {
    let budget = MAX_VALUES;

    const visit = (term: Term, depth: number): Value => {
      budget--;
      if (typeof term !== "string") return term;
      const key = `${depth} ${term}`;
      const known = this.#costly?.get(key);
      if (known) {
        budget -= known.cost;
        return known.description;
      }

      const before = budget;
      const description = visitNode(term, depth);
      if (depth > 0 && budget >= 0 && before - budget > WORTH_KEEPING) {
        const size = JSON.stringify(description).length;
        this.#costly ??= new LRUCache({ maxSize: KEPT_LENGTH });
        this.#costly.set(key, { description, cost: Math.min(before - budget, size) }, { size });
      }
      return description;
    };

    const visitNode = (term: NodeId, depth: number): Description => {
      const description: Description = isBlank(term) ? {} : { "@id": term };
      if (depth > DEPTH || budget < 0) return description;
      if (depth > 0 && (term === root || this.isA(term, STANDS_ALONE))) return description;
      const properties = this.propertiesOf(term);
      if (properties === OVERSIZED) budget = -1;
      if (!properties) return description;

      const types = (properties.get(RDF_TYPE) ?? []).filter((type) => typeof type === "string");
      if (types.length) description["@type"] = [...new Set(types)].filter((type) => !isBlank(type)).sort();

      for (const predicate of [...properties.keys()].sort()) {
        if (predicate === RDF_TYPE) continue;
        const values = (properties.get(predicate) ?? []).map((object) => visit(object, depth + 1));
        description[predicate as `${string}:${string}`] = inOrder(values);
      }
      return description;
    };

    const description = visitNode(root, 0);
    return budget < 0 ? undefined : description;
  }
}

export function addQuad(graph: Graph, { subject, predicate, object }: RDF.Quad): void {
  if (predicate.value.includes(":")) graph.add(termOf(subject) as string, predicate.value, termOf(object));
}

function termOf(term: RDF.Term): Term {
  if (term.termType === "Literal") return literal(term.value, term.language, term.datatype.value);
  return term.termType === "NamedNode" ? term.value : `_:${term.value}`;
}
