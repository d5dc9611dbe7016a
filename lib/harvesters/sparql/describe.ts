import type { RequestOptions } from "../../http/types";
import { type Message, message } from "../../messages/message";
import type { Entry } from "../harvester";
import { entryFor } from "../rdf/entries";
import type { Description } from "../../model/dataset/statements";
import { Graph, type Term } from "../rdf/graph";
import { isTooHeavy } from "../shared/smaller-pages";
import { WRITABLE_IRI } from "./options";
import { ANYTHING, describeQuery, type Scope } from "./queries";
import type { Answer, Row } from "./select";

export type Ask = (query: string, options?: RequestOptions) => Promise<Answer>;

/** With the rest of the query and percent-encoding, this keeps a URL under the usual 8 KB limit. */
const IRI_CHARACTERS_AT_ONCE = 2400;

const SYSTEM_GRAPH =
  /^(?:https?:\/\/(?:www\.openlinksw\.com|www\.w3\.org\/(?:ns\/ldp|2002\/07\/owl)|(?:localhost|localuriqaserver|127\.0\.0\.1)(?::\d+)?\/(?:DAV|sparql)|www\.ontotext\.com|www\.bigdata\.com)|urn:(?:x-arq|virtuoso|activitystreams-owl|core:services)|virtrdf|b3s|facets$)/;

/** Reads the records of these datasets or graphs, in small groups that overlap in time. */
export async function describeAll(ask: Ask, scope: Scope, nodes: string[]): Promise<Entry<Description>[]> {
  const refused: Entry<Description>[] = [];
  const groups: string[][] = [];
  let room = 0;
  for (const node of nodes) {
    if (SYSTEM_GRAPH.test(node))
      refused.push({ remoteId: node, skip: message("harvesters.sparql.systemGraph") });
    else if (!WRITABLE_IRI.test(node)) {
      refused.push({
        remoteId: node,
        error: message("harvesters.sparql.unwritableIri"),
      });
    } else if ((room -= node.length) >= 0) groups.at(-1)?.push(node);
    else {
      groups.push([node]);
      room = IRI_CHARACTERS_AT_ONCE - node.length;
    }
  }
  const described = await Promise.all(groups.map((group) => describe(ask, scope, group)));
  return [...described.flat(), ...refused];
}

/** A group that is too much for the endpoint is asked for in halves, until one dataset is left to fail alone. */
async function describe(
  ask: Ask,
  scope: Scope,
  nodes: string[],
  options?: RequestOptions,
): Promise<Entry<Description>[]> {
  let rows: Row[] = [];
  let fault: Message | undefined;
  try {
    const answer = await ask(describeQuery(nodes, scope), options);
    if (answer.capped) fault = message("harvesters.sparql.tooManyRows");
    rows = answer.rows;
  } catch (error) {
    if (!isTooHeavy(error)) throw error;
    // An endpoint that has gone down would otherwise be asked for every dataset in turn.
    if (nodes.length === 1) await ask(ANYTHING, options);
    fault = message("harvesters.sparql.tooHeavy", { cause: error.fact });
  }
  if (fault && nodes.length === 1) return [{ remoteId: nodes[0], error: fault }];
  if (fault) {
    const half = Math.ceil(nodes.length / 2);
    return [
      ...(await describe(ask, scope, nodes.slice(0, half), { retries: 1 })),
      ...(await describe(ask, scope, nodes.slice(half), { retries: 1 })),
    ];
  }

  // A graph for each, so that a record does not depend on which others were asked for with it.
  const graphs = new Map(nodes.map((node) => [node, new Graph()]));
  for (const { d, p, o, p2, o2, p3, o3 } of rows) {
    const graph = graphs.get(d as string);
    if (!graph) continue;
    addTriple(graph, d, p, o);
    addTriple(graph, o, p2, o2);
    addTriple(graph, o2, p3, o3);
  }
  return [...graphs].map(([node, graph]) => entryFor(graph, node, node));
}

function addTriple(graph: Graph, subject?: Term, predicate?: Term, object?: Term): void {
  if (typeof subject === "string" && typeof predicate === "string" && object)
    graph.add(subject, predicate, object);
}
