import { pastLimit } from "./refusals";
import { ALL_DATASETS, iri, RDF_TYPE } from "./vocabulary";

export interface Literal {
  "@value": string;
  "@language"?: string;
  "@type"?: string;
}

/** An IRI, or a blank node's label after "_:". */
export type NodeId = string;
export type Term = NodeId | Literal;

/** A node with the nodes that it links to written inside it, in JSON-LD's expanded form. */
export interface Description {
  "@id"?: string;
  "@type"?: string[];
  [predicate: `${string}:${string}`]: Value[] | undefined;
}
export type Value = Description | Literal;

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
const MAX_VALUES = 500_000;
const WORTH_KEEPING = 50;
/** A triple can take two bytes to write, so size alone does not bound memory. */
const MAX_TRIPLES = 700_000;

/** These are records of their own, and a change to one must not change those that mention it. */
const STANDS_ALONE = new Set([
  ...ALL_DATASETS,
  ...(["dcat:Catalog", "dcat:CatalogRecord"] as const).map(iri),
]);

/** The triples of one reply, by subject. */
export class Graph {
  readonly #nodes = new Map<NodeId, Map<string, Term[]>>();
  /** Feeds describe a publisher anew inside each of its datasets. Sorting out those repeats is done once. */
  readonly #costly = new Map<string, { description: Description; cost: number }>();
  /** Parsers make a new string for each use of a predicate or a type. */
  readonly #terms = new Map<string, string>();
  #size = 0;

  add(subject: NodeId, predicate: string, object: Term): void {
    if (++this.#size > MAX_TRIPLES)
      throw pastLimit(`holds more than the limit of ${MAX_TRIPLES} triples in one reply`);
    let properties = this.#nodes.get(subject);
    if (!properties) this.#nodes.set(subject, (properties = new Map()));
    if (predicate === RDF_TYPE && typeof object === "string") object = this.#shared(object);
    const objects = properties.get(predicate);
    if (!objects) properties.set(this.#shared(predicate), [object]);
    else if (objects.at(-1) !== object) objects.push(object);
  }

  #shared(term: string): string {
    const known = this.#terms.get(term);
    if (known === undefined) this.#terms.set(term, term);
    return known ?? term;
  }

  objects(subject: NodeId, predicate: string): Term[] {
    return this.#nodes.get(subject)?.get(predicate) ?? [];
  }

  /** What the predicate leads to from any subject. */
  allObjects(predicate: string): Term[] {
    return [...this.#nodes.values()].flatMap((properties) => properties.get(predicate) ?? []);
  }

  isA(node: NodeId, types: readonly string[]): boolean {
    return this.objects(node, RDF_TYPE).some((type) => types.includes(type as string));
  }

  ofType(types: readonly string[]): NodeId[] {
    return [...this.#nodes.keys()].filter((node) => this.isA(node, types));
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
      const known = this.#costly.get(key);
      if (known) {
        budget -= known.cost;
        return known.description;
      }

      const before = budget;
      const description = visitNode(term, depth);
      if (depth > 0 && budget >= 0 && before - budget > WORTH_KEEPING) {
        this.#costly.set(key, {
          description,
          cost: Math.min(before - budget, JSON.stringify(description).length),
        });
      }
      return description;
    };

    const visitNode = (term: NodeId, depth: number): Description => {
      const description: Description = isBlank(term) ? {} : { "@id": term };
      const properties = this.#nodes.get(term);
      if (!properties || depth > DEPTH || budget < 0) return description;

      const types = (properties.get(RDF_TYPE) ?? []).filter((type) => typeof type === "string");
      if (depth > 0 && (term === root || types.some((type) => STANDS_ALONE.has(type)))) return description;
      if (types.length) description["@type"] = [...new Set(types)].filter((type) => !isBlank(type)).sort();

      for (const predicate of [...properties.keys()].sort()) {
        if (predicate === RDF_TYPE) continue;
        const values = this.objects(term, predicate).map((object) => visit(object, depth + 1));
        description[predicate as `${string}:${string}`] = inOrder(values);
      }
      return description;
    };

    const description = visitNode(root, 0);
    return budget < 0 ? undefined : description;
  }
}

function inOrder(values: Value[]): Value[] {
  if (values.length < 2) return values;
  const byText = new Map(values.map((value) => [JSON.stringify(value), value]));
  return [...byText].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
}
