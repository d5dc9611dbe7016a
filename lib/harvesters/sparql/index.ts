import { withoutParameters } from "../../http/query";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { isUrl } from "../../vocabulary/code-lists";
import { DCAT_DATASETS, NAMESPACES } from "../../vocabulary/namespaces";
import {
  type Candidate,
  defineHarvester,
  type DetectContext,
  type Entry,
  type GatherContext,
  type ListingEnd,
  type Page,
} from "../harvester";
import { contextLoader } from "../rdf/contexts";
import { openDocument, readGraph, syntaxOf } from "../rdf/document";
import { voidEntries } from "../rdf/entries";
import { asInFormat1 } from "../rdf/format-1";
import type { Description } from "../../model/dataset/statements";
import { descriptionToDataset } from "../rdf/to-dataset";
import { inBatches, lengthToRead, ONLY_THE_START } from "../shared/in-batches";
import { asObject } from "../shared/loose-json";
import { bareUrl, probe, wellKnownUrls } from "../shared/urls";
import { type Cursor, listEndpoint, survey } from "./list-endpoint";
import { SparqlOptions } from "./options";
import { RESULTS_TYPE } from "./select";

export default defineHarvester<SparqlOptions, Description, Cursor>({
  info: {
    id: "sparql",
    title: "SPARQL and VoID",
    description: "Each DCAT or VoID dataset that an endpoint or a VoID file describes is a dataset.",
    exampleUrl: "https://data.example.org/sparql",
    group: "web",
    knownAs: ["Virtuoso", "Fuseki", "GraphDB", "QLever"],
  },
  options: SparqlOptions,

  async *gather(context) {
    let store;
    try {
      store = await survey(context);
    } catch (error) {
      // An endpoint's own description also names a dataset or two, and must not pass for its listing.
      const wasEndpoint = asObject(context.memory).endpoint === true;
      const mayBeFile = error instanceof SourceError && ["not-json", "unexpected-reply"].includes(error.code);
      const end = mayBeFile && !wasEndpoint ? yield* listVoidFile(context) : undefined;
      if (!end) throw error;
      return end;
    }
    return { ...(yield* listEndpoint(store, context)), memory: { endpoint: true } };
  },

  toDataset(node, _source, remoteId) {
    const draft = descriptionToDataset(node);
    if (draft.kind === "service" && !draft.title) return { skip: message("harvesters.rdf.untitledService") };
    // DCAT demands a title. Graphs and VoID datasets are often known by their IRI alone.
    const needsTitle = node["@type"]?.some((type) => DCAT_DATASETS.includes(type));
    return needsTitle ? draft : { ...draft, title: draft.title ?? remoteId };
  },
  asInFormat1: (node) =>
    asInFormat1(node, ["dcat:qualifiedRelation", "prov:qualifiedAttribution", "spdx:checksum", "prov:agent"]),
  originalUrl: (remoteId) => (isUrl(remoteId) ? remoteId : undefined),
  detect,
});

/** Lists nothing, and gives no end, if the file describes no dataset. */
async function* listVoidFile(
  context: GatherContext<SparqlOptions, Cursor>,
): AsyncGenerator<Page<Description, Cursor>, ListingEnd | undefined> {
  const { http, url, signal } = context;
  const graph = await readGraph(
    await openDocument(http, url),
    contextLoader(http),
    lengthToRead(context),
    signal,
  );
  try {
    if (!hasRecord(voidEntries(graph))) return undefined;
    const caveat = graph.isWhole ? undefined : ONLY_THE_START;
    for (const { entries } of inBatches(voidEntries(graph), () => graph.scratch.read))
      yield { entries, caveat };
    return caveat ? { coverage: "incomplete", reason: caveat } : { coverage: "complete" };
  } finally {
    graph.close();
  }
}

function hasRecord(entries: Iterable<Entry<Description>>): boolean {
  for (const entry of entries) if ("raw" in entry) return true;
  return false;
}

async function detect({ url, http }: DetectContext): Promise<Candidate[]> {
  const pasted = withoutParameters(url, ["query", "format", "output"]).toString();
  const endpoints = probe([pasted, ...wellKnownUrls(url, ["sparql", "query"])], async (address) => {
    const reply = await http.get(address, { query: { query: "ASK {}" }, accept: RESULTS_TYPE });
    // Virtuoso answers an ASK with a table of one row.
    const { boolean, results } = asObject(reply.json());
    if (typeof boolean !== "boolean" && !Array.isArray(asObject(results).bindings)) return undefined;
    return { url: address, confidence: bareUrl(address) === bareUrl(url) ? 0.95 : 0.7 };
  });
  const files = probe([url.href, `${url.origin}/.well-known/void`], async (address) => {
    const document = await openDocument(http, address);
    document.cancel();
    const isVoid = syntaxOf(document) !== "data.json" && document.head.includes(NAMESPACES.void);
    return isVoid
      ? { url: address, confidence: 0.6, note: message("harvesters.sparql.voidFile") }
      : undefined;
  });
  return (await Promise.all([endpoints, files])).flat().slice(0, 1);
}
