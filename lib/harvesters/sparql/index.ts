import { withoutParameters } from "../../http/query";
import { SourceError } from "../../model/errors";
import {
  type Candidate,
  defineHarvester,
  type DetectContext,
  type Entry,
  type GatherContext,
} from "../harvester";
import { contextLoader } from "../rdf/contexts";
import { openDocument, readGraph, syntaxOf } from "../rdf/document";
import { voidEntries } from "../rdf/entries";
import type { Description } from "../rdf/graph";
import { descriptionToDataset } from "../rdf/to-dataset";
import { DCAT_DATASETS, NAMESPACES } from "../rdf/vocabulary";
import { isUrl } from "../shared/dcat-terms";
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
      const entries = mayBeFile && !wasEndpoint ? await readVoidFile(context) : [];
      if (!entries.some((entry) => "raw" in entry)) throw error;
      yield { entries };
      return { coverage: "complete" };
    }
    return { ...(yield* listEndpoint(store, context)), memory: { endpoint: true } };
  },

  toDataset(node, _source, remoteId) {
    const draft = descriptionToDataset(node);
    // DCAT demands a title. Graphs and VoID datasets are often known by their IRI alone.
    const needsTitle = node["@type"]?.some((type) => DCAT_DATASETS.includes(type));
    return needsTitle ? draft : { ...draft, title: draft.title ?? remoteId };
  },
  originalUrl: (remoteId) => (isUrl(remoteId) ? remoteId : undefined),
  detect,
});

async function readVoidFile({
  http,
  url,
}: GatherContext<SparqlOptions, Cursor>): Promise<Entry<Description>[]> {
  return [...voidEntries(await readGraph(await openDocument(http, url), contextLoader(http)))];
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
    return isVoid ? { url: address, confidence: 0.6, note: "A VoID description." } : undefined;
  });
  return (await Promise.all([endpoints, files])).flat().slice(0, 1);
}
