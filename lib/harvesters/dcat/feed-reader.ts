import type { OpenDocument } from "../../http/open-document";
import { message } from "../../messages/message";
import { DCAT_DATASETS, iri, type Name } from "../../vocabulary/namespaces";
import type { GatherContext } from "../harvester";
import { type ContextLoader, contextLoader } from "../rdf/contexts";
import { openDocument, readGraph } from "../rdf/document";
import type { DocumentGraph } from "../rdf/document-graph";
import { unexpectedReply } from "../shared/failures";
import { lengthToRead } from "../shared/in-batches";
import { loadPage } from "../shared/smaller-pages";
import { nextPageUrl } from "../shared/urls";

export interface FeedPage {
  url: string;
  graph: DocumentGraph;
  next: string | undefined;
  total: number | undefined;
}

/** Reads the pages of an RDF feed. Their graphs stay open until `closePages`. */
export class FeedReader {
  readonly #contexts: ContextLoader;
  readonly #open: DocumentGraph[] = [];

  constructor(private readonly context: Pick<GatherContext<unknown>, "http" | "signal" | "sampleSize">) {
    this.#contexts = contextLoader(context.http);
  }

  load(url: string): Promise<FeedPage> {
    return loadPage(url, async (page, options) =>
      this.read(await openDocument(this.context.http, page, options)),
    );
  }

  async read(document: OpenDocument): Promise<FeedPage> {
    const graph = await readGraph(document, this.#contexts, lengthToRead(this.context), this.context.signal);
    try {
      const page = describePage(graph, document.url);
      this.#open.push(graph);
      return page;
    } catch (error) {
      graph.close();
      throw error;
    }
  }

  closePages(): void {
    for (const graph of this.#open.splice(0)) graph.close();
  }
}

function describePage(graph: DocumentGraph, url: string): FeedPage {
  const stated = (...names: Name[]): string | undefined => {
    const [term] = names.flatMap((name) => graph.allObjects(iri(name)));
    return typeof term === "object" ? term["@value"] : term;
  };
  const total = Number(stated("hydra:totalItems") ?? Number.NaN);

  if (
    graph.isWhole &&
    Number.isNaN(total) &&
    graph.ofType([...DCAT_DATASETS, iri("dcat:Catalog")]).length === 0
  )
    throw unexpectedReply(message("harvesters.dcat.noCatalog"));

  return {
    url,
    graph,
    next: nextPageUrl(stated("hydra:next", "hydra:nextPage"), url),
    total: Number.isNaN(total) ? undefined : total,
  };
}
