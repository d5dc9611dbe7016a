import { hash } from "node:crypto";
import { z } from "zod";
import type { HttpResponse } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { endOfPeriod, normaliseDate } from "@/lib/model/text/dates";
import type { Entry, GatherContext, Words } from "../harvester";
import { DAY } from "../shared/date-windows";
import { hasCode, localFailure, unexpectedReply } from "../shared/failures";
import type { JsonObject } from "../shared/loose-json";
import { nameApart } from "../shared/name-apart";
import { resolveUrl } from "../shared/urls";
import type { Crawler } from "./crawler";
import { addressOf, fieldsOf, identifiersOf, textOf } from "./json-ld";
import { markupOf, PAGE_TYPES, textOfPage } from "./landing-page";
import type { Location } from "./sitemap";

/** A dataset as it is stored. */
export interface Described {
  /** Where it was found: the base for its relative links. */
  page: string;
  dataset: JsonObject;
}

/** A page's datasets, each as its identifier and its `otherId`, and then its `lastmod`, ETag and Last-Modified. */
const Visit = z.tuple([z.array(z.tuple([z.string(), z.string()])), z.string(), z.string(), z.string()]);
type Visit = z.infer<typeof Visit>;
/** By a digest of each page's URL. */
export const Visits = z.record(z.string(), Visit);
export type Visits = z.infer<typeof Visits>;

const NO_DATASET = { skip: message("harvesters.schemaOrg.noDataset") };

/** Reads pages in the gather step, because only a page's content says which datasets it has. */
export class PageReader {
  /** For the next run. */
  readonly visits: Visits = {};

  constructor(
    private readonly crawler: Crawler,
    private readonly context: GatherContext<unknown>,
    private readonly before: Visits | undefined,
    private readonly listed: ReadonlySet<string>,
  ) {}

  /** For a source that is one page or file. If that gives no dataset, the source has failed. */
  async readAlone(url: string): Promise<Entry<Described>[]> {
    const { entries } = await this.#entriesOf(await this.crawler.get(url, { accept: PAGE_TYPES }), url);
    if (entries.length > 0) return entries;
    throw unexpectedReply(message("harvesters.schemaOrg.nothingToRead"));
  }

  async read({ url, lastmod }: Location): Promise<Entry<Described>[]> {
    const { since, failed } = this.context;
    const key = hash("sha1", url, "base64").slice(0, 11);
    const [held = [], stamp, etag, lastModified] = this.before?.[key] ?? [];
    const known = held.map(([remoteId, otherId]) => ({ remoteId, otherId }));
    const isTrusted = since && !held.flat().some((name) => failed?.has(name));
    const remember = (...visit: Visit): void => void (this.visits[key] = visit);
    const unchanged = (): Entry<Described>[] => {
      remember(held, settled(lastmod), etag ?? "", lastModified ?? "");
      return known.length > 0 ? known.map((names) => ({ ...names, unchanged: true })) : [NO_DATASET];
    };
    const failure = (error: Words): Entry<Described>[] =>
      // A page that the last run did not see held no dataset, so its address can name it.
      (known.length > 0 ? known : [{ remoteId: this.before && url }]).map((names) => ({ ...names, error }));

    if (isTrusted && stamp && stamp === lastmod) return unchanged();
    if (held.length > 0) remember(held, "", "", "");
    try {
      // A sitemap that says a page has changed knows better than a cache in front of the site.
      const validators = isTrusted && !stamp ? { etag, lastModified } : undefined;
      const reply = await this.crawler.get(url, {
        accept: PAGE_TYPES,
        validators,
        readErrors: (status) => status === 410,
      });
      if (reply.status === 304) return unchanged();
      if (reply.status === 410) return [{ skip: message("harvesters.schemaOrg.pageGone") }];

      const { entries, from } = await this.#entriesOf(reply, url);
      // A notice of maintenance or a test for robots comes with status 200 too.
      if (entries.length === 0 && held.length > 0 && !from)
        return failure(message("harvesters.schemaOrg.datasetLost"));
      const own = from === undefined || from === reply ? reply.validators : {};
      remember(
        entries.map(({ remoteId, otherId }) => [remoteId, otherId]),
        settled(lastmod),
        own.etag ?? "",
        own.lastModified ?? "",
      );
      return entries.length > 0 ? entries : [NO_DATASET];
    } catch (error) {
      if (hasCode(error, "disallowed")) {
        const skip = message("harvesters.schemaOrg.pageDisallowed");
        return (known.length > 0 ? known : [{}]).map((names) => ({ ...names, skip, stays: true }));
      }
      if (hasCode(error, "not-found") && held.length === 0)
        return [{ skip: message("harvesters.schemaOrg.pageGone") }];
      return failure((await localFailure(error, this.context)).fact);
    }
  }

  /** `from` is the reply that had any datasets, even if all of them have pages of their own. */
  async #entriesOf(
    reply: HttpResponse,
    listedAs: string,
  ): Promise<{ entries: { remoteId: string; otherId: string; raw: Described }[]; from?: HttpResponse }> {
    const markup = markupOf(textOfPage(reply));
    const file = markup.datasets.length === 0 && resolveUrl(markup.describedBy, reply.url);
    const from = file ? await this.crawler.get(file, { accept: "application/ld+json" }) : reply;
    const { datasets } = file ? markupOf(textOfPage(from)) : markup;
    const page = reply.url;

    // A page that lists datasets says less of each than its own page does.
    const hasOwnPage = (dataset: JsonObject): boolean => {
      const own = resolveUrl(addressOf(fieldsOf(dataset).url), page)?.split("#")[0] ?? page;
      return datasets.length > 1 && own !== page && own !== listedAs && this.listed.has(own);
    };
    const entries = datasets
      .filter((dataset) => !hasOwnPage(dataset))
      .map((dataset) => {
        const title = textOf(fieldsOf(dataset).name);
        const remoteId = structuredClone(
          identifierOf(dataset, page) ?? (datasets.length > 1 ? `${page}#${title}` : page),
        );
        // A page that was begun as a copy of another often keeps its identifier. Only a true copy has its title too.
        return { remoteId, otherId: nameApart(remoteId, [title]), raw: { page, dataset } };
      });
    return { entries, from: datasets.length > 0 ? from : undefined };
  }
}

function identifierOf(dataset: JsonObject, page: string): string | undefined {
  const { "@id": id, identifier, url } = fieldsOf(dataset);
  const own = textOf(id);
  if (own && !own.startsWith("_:")) return URL.canParse(own) ? own : resolveUrl(own, page);
  return identifiersOf(identifier)[0] ?? resolveUrl(addressOf(url), page);
}

/** A bare day proves nothing until it has ended everywhere, since the page may change again within it. */
function settled(lastmod = ""): string {
  const date = normaliseDate(lastmod);
  const isOpen = date && !date.includes("T") && endOfPeriod(date) + DAY / 2 > Date.now();
  return date && !isOpen ? lastmod : "";
}
