import { withQuery } from "../../http/query";
import { SourceError } from "../../model/errors";
import type { GatherContext, ListingEnd, Page } from "../harvester";
import { type ContextLoader, contextLoader } from "../rdf/contexts";
import { type OpenDocument, openDocument, readGraph } from "../rdf/document";
import { dcatEntries } from "../rdf/entries";
import type { Description, Graph, NodeId } from "../rdf/graph";
import { DCAT_DATASETS, iri, type Name } from "../rdf/vocabulary";
import { inBatches } from "../shared/in-batches";
import { cycleGuard, resolveUrl } from "../shared/urls";
import { clockOf } from "../shared/source-clock";
import type { DcatOptions } from "./options";

export type Cursor = { next: string; changesOnly: boolean };

interface FeedPage {
  url: string;
  graph: Graph;
  next: string | undefined;
  total: number | undefined;
}

/** Lists a DCAT feed in any RDF syntax, following Hydra's links. */
export async function* listRdf(
  first: OpenDocument,
  context: GatherContext<DcatOptions, Cursor>,
): AsyncGenerator<Page<Description, Cursor>, ListingEnd> {
  const contexts = contextLoader(context.http);
  const load = async (url: string): Promise<FeedPage> =>
    readPage(await openDocument(context.http, url), contexts);

  const whole = await readPage(first, contexts);
  const changes = context.cursor ? undefined : await changesIn(whole, context, load);
  const changesOnly = context.cursor?.changesOnly ?? changes !== undefined;
  const isPaged = context.cursor !== undefined || whole.next !== undefined;

  const checkCycle = cycleGuard();
  const owners = new Map<string, NodeId>();
  let page = changes ?? whole;
  const announced = page.total;
  let doubt = context.cursor && "The listing was resumed from a page in the middle.";
  for (;;) {
    checkCycle(page.url);
    const { next, total } = page;
    if (total !== undefined && announced !== undefined && total !== announced) {
      doubt = `The feed's total moved from ${announced} to ${total} during the run.`;
    }
    for (const { entries, isLast } of inBatches(dcatEntries(page.graph, owners))) {
      yield {
        entries,
        total,
        cursor: isLast && next ? { next, changesOnly } : undefined,
        sourceTime: clockOf(first),
      };
    }
    if (!next) break;
    page = await load(next);
  }

  if (doubt) return { coverage: "unproven", reason: doubt };
  // The first page's ETag says nothing of the others.
  return {
    coverage: changesOnly ? "changes" : "complete",
    validators: isPaged || whole.total !== undefined ? undefined : first.validators,
  };
}

async function readPage(document: OpenDocument, contexts: ContextLoader): Promise<FeedPage> {
  const graph = await readGraph(document, contexts);
  const stated = (...names: Name[]): string | undefined => {
    const [term] = names.flatMap((name) => graph.allObjects(iri(name)));
    return typeof term === "object" ? term["@value"] : term;
  };
  const total = Number(stated("hydra:totalItems") ?? Number.NaN);

  if (Number.isNaN(total) && graph.ofType([...DCAT_DATASETS, iri("dcat:Catalog")]).length === 0) {
    const message = "The reply describes no DCAT catalog or dataset. Check the URL and the protocol.";
    throw new SourceError("unexpected-reply", message, { remedy: "settings" });
  }
  const next = resolveUrl(stated("hydra:next", "hydra:nextPage"), document.url);
  return { url: document.url, graph, next, total: Number.isNaN(total) ? undefined : total };
}

/** The first page of what changed, if the feed proves by a smaller total that it filters. */
async function changesIn(
  whole: FeedPage,
  { url, since, options }: GatherContext<DcatOptions, Cursor>,
  load: (url: string) => Promise<FeedPage>,
): Promise<FeedPage | undefined> {
  if (!since || !options.changesOnly || !whole.next || whole.total === undefined) return undefined;
  try {
    // With no zone, which every version of CKAN's feed reads as UTC.
    const page = await load(withQuery(url, { modified_since: since.toISOString().slice(0, 19) }).href);
    const total = page.total ?? (page.next ? Infinity : 0);
    return total < whole.total ? page : undefined;
  } catch (error) {
    if (error instanceof SourceError && [400, 409, 422, 500].includes(error.status ?? 0)) return undefined;
    throw error;
  }
}
