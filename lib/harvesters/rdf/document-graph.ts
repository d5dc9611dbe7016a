import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { config } from "../../config";
import { maxPieceLength, pastSetting } from "../../http/limits";
import { message } from "../../messages/message";
import { Spill } from "../../spill";
import { DATA_SERVICE, iri, RDF_TYPE } from "../../vocabulary/namespaces";
import { Graph, MAX_VALUES, type NodeId, OVERSIZED, type Properties, STANDS_ALONE, type Term } from "./graph";

/** What a triple weighs in memory, besides its object's text. */
const BYTES_PER_TRIPLE = 300;
const NODES_PER_TURN = 2000;
const CACHED_LENGTH = 2 * 2 ** 20;

/** All that `ofType` and `isA` are asked for. Each has a bit, and a catalog is thus never read to learn its type. */
const INDEXED_TYPES = [...STANDS_ALONE, DATA_SERVICE, iri("void:Linkset")];
/** All that `allObjects` is asked for. */
const INDEXED_PREDICATES = new Set(
  (
    [
      "dcat:accessService",
      "hydra:totalItems",
      "hydra:next",
      "hydra:nextPage",
      "void:classPartition",
      "void:propertyPartition",
      "void:objectsTarget",
      "void:subjectsTarget",
    ] as const
  ).map(iri),
);

/**
 * The triples of a document of any size, in any order. When memory runs short, each subject's triples so
 * far go to disk as one more part of it, and only what a listing starts from stays. It must be closed.
 */
export class DocumentGraph extends Graph {
  readonly scratch = new Spill();
  /** False when only the document's start was read. */
  isWhole = true;
  readonly #types = new Map<NodeId, number>();
  readonly #objects = new Map<string, Term[]>();
  #recent: LRUCache<NodeId, Properties> | undefined;

  constructor(private readonly signal?: AbortSignal) {
    super();
  }

  override add(subject: NodeId, predicate: string, object: Term): void {
    super.add(subject, predicate, object);
    this.scratch.hold(BYTES_PER_TRIPLE + 2 * (typeof object === "string" ? object : object["@value"]).length);
  }

  /** The parser calls this between the parts of a document. */
  async makeRoom(): Promise<void> {
    if (this.scratch.mustSpill) await this.#spill();
  }

  /** The parser calls this last. The graph is then wholly in memory or wholly on disk. */
  async finish(): Promise<void> {
    if (this.scratch.isUsed) await this.#spill();
  }

  /** Long work on the graph calls this now and then, so that it stalls no heartbeat and can be stopped. */
  async giveWay(): Promise<void> {
    await nextTurn();
    this.signal?.throwIfAborted();
  }

  close(): void {
    this.scratch.close();
  }

  override allObjects(predicate: string): Term[] {
    if (!INDEXED_PREDICATES.has(predicate)) throw new Error(`Add ${predicate} to the indexed predicates.`);
    return this.scratch.isUsed ? (this.#objects.get(predicate) ?? []) : super.allObjects(predicate);
  }

  override isA(node: NodeId, types: readonly string[]): boolean {
    const wanted = bitsOf(types);
    return this.scratch.isUsed ? ((this.#types.get(node) ?? 0) & wanted) !== 0 : super.isA(node, types);
  }

  override ofType(types: readonly string[]): NodeId[] {
    if (!this.scratch.isUsed) return super.ofType(types);
    const wanted = bitsOf(types);
    const found: NodeId[] = [];
    for (const [node, bits] of this.#types) if (bits & wanted) found.push(node);
    return found;
  }

  protected override propertiesOf(node: NodeId): Properties | undefined {
    if (!this.scratch.isUsed) return super.propertiesOf(node);
    this.#recent ??= new LRUCache({ maxSize: CACHED_LENGTH });
    let properties = this.#recent.get(node);
    if (!properties) {
      const before = this.scratch.read;
      properties = this.#read(node);
      const size = BYTES_PER_TRIPLE + (properties === OVERSIZED ? 0 : this.scratch.read - before);
      // However large, a node that every dataset links to must not be read again for each.
      this.#recent.set(node, properties, { size: Math.min(size, CACHED_LENGTH / 8) });
    }
    return properties;
  }

  #read(node: NodeId): Properties {
    const properties: Properties = new Map();
    let length = 0;
    let values = 0;
    for (const part of this.scratch.get(node)) {
      if ((length += part.length) > maxPieceLength() || values > MAX_VALUES) return OVERSIZED;
      // eslint-disable-next-line data/access -- this very object wrote it, and it outlives no process
      for (const [predicate, objects] of JSON.parse(part) as [string, Term[]][]) {
        const known = properties.get(predicate);
        if (known) for (const object of objects) known.push(object);
        else properties.set(predicate, objects);
        values += objects.length;
      }
    }
    return properties;
  }

  async #spill(): Promise<void> {
    const { nodes } = this;
    this.nodes = new Map();
    this.terms.clear();
    let written = 0;
    for (const [node, properties] of nodes) {
      this.#index(node, properties);
      this.scratch.put(
        node,
        JSON.stringify([...properties].map(([name, objects]) => [name, distinct(objects)])),
      );
      if (++written % NODES_PER_TURN === 0) await this.giveWay();
    }
    this.scratch.release();
  }

  /** It keeps copies, because slices of the document's text would keep all of it in memory. */
  #index(node: NodeId, properties: Properties): void {
    const bits = bitsOf((properties.get(RDF_TYPE) ?? []).filter(isIndexedType));
    if (bits) this.#types.set(structuredClone(node), bits | (this.#types.get(node) ?? 0));
    let size = this.#types.size;
    for (const predicate of INDEXED_PREDICATES) {
      const known = this.#objects.get(predicate) ?? [];
      for (const object of properties.get(predicate) ?? []) known.push(structuredClone(object));
      this.#objects.set(predicate, known);
      size += known.length;
    }
    // A dataset may come with a catalog record.
    const limit = config().HARVEST_MAX_RECORDS;
    if (size > 2 * limit + 1)
      throw pastSetting(message("harvesters.rdf.tooManyRecords", { limit }), "HARVEST_MAX_RECORDS");
  }
}

const isIndexedType = (type: Term): type is string => INDEXED_TYPES.includes(type as string);

function bitsOf(types: readonly string[]): number {
  let bits = 0;
  for (const type of types) {
    const index = INDEXED_TYPES.indexOf(type);
    if (index < 0) throw new Error(`Add ${type} to the indexed types.`);
    bits |= 1 << index;
  }
  return bits;
}

/** Feeds describe a publisher anew inside each of its datasets. */
function distinct(objects: Term[]): Term[] {
  return objects.length < 20
    ? objects
    : [...new Map(objects.map((term) => [JSON.stringify(term), term])).values()];
}
