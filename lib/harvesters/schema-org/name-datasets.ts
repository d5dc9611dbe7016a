import type { HttpResponse, Validators } from "@/lib/http/types";
import type { JsonObject } from "../shared/loose-json";
import { nameApart } from "../shared/name-apart";
import { resolveUrl } from "../shared/urls";
import type { Crawler } from "./crawler";
import { addressOf, fieldsOf, identifiersOf, textOf } from "./json-ld";
import { markupOf, textOfPage } from "./landing-page";

/** A dataset as it is stored. */
export interface Described {
  /** Where it was found: the base for its relative links. */
  page: string;
  dataset: JsonObject;
}

export interface Named {
  remoteId: string;
  otherId: string;
  raw: Described;
}

/** A page's datasets, or else those of the file that it points to, of which its validators say nothing. */
export async function nameDatasets(
  crawler: Crawler,
  reply: HttpResponse,
): Promise<{ entries: Named[]; validators: Validators }> {
  const page = reply.url;
  const markup = markupOf(textOfPage(reply));
  const file = markup.datasets.length === 0 && resolveUrl(markup.describedBy, page);
  const { datasets } = file
    ? markupOf(textOfPage(await crawler.get(file, { accept: "application/ld+json" })))
    : markup;

  const entries = datasets.map((dataset) => {
    const title = textOf(fieldsOf(dataset).name);
    // A copy, since a slice would keep the whole page in memory.
    const remoteId = structuredClone(identifierOf(dataset, page) ?? page);
    // Datasets share a page, and a page that was begun as a copy of another often keeps its identifier.
    return { remoteId, otherId: nameApart(remoteId, [title]), raw: { page, dataset } };
  });
  return { entries, validators: file ? {} : reply.validators };
}

export const ownPageOf = ({ dataset, page }: Described): string | undefined =>
  resolveUrl(addressOf(fieldsOf(dataset).url), page);

function identifierOf(dataset: JsonObject, page: string): string | undefined {
  const { "@id": id, identifier } = fieldsOf(dataset);
  const own = textOf(id);
  if (own && !own.startsWith("_:")) return URL.canParse(own) ? own : resolveUrl(own, page);
  return identifiersOf(identifier)[0] ?? ownPageOf({ dataset, page });
}
