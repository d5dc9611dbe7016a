import { hash } from "node:crypto";
import { z } from "zod";
import { message } from "@/lib/messages/message";
import { endOfPeriod, normaliseDate } from "@/lib/model/text/dates";
import type { Entry, GatherContext, Words } from "../harvester";
import { DAY } from "../shared/date-windows";
import { hasCode } from "../shared/failures";
import type { Crawler } from "./crawler";
import { PAGE_TYPES } from "./landing-page";
import type { ListedPage } from "./list-pages";
import { type Described, type Named, nameDatasets, ownPageOf } from "./name-datasets";

const Visit = z.object({
  /** Each dataset's identifier and `otherId`. */
  held: z.array(z.tuple([z.string(), z.string()])),
  lastmod: z.string().optional(),
  etag: z.string().optional(),
  lastModified: z.string().optional(),
});
/** By a digest of each page's URL. */
export const Visits = z.record(z.string(), Visit);
export type Visits = z.infer<typeof Visits>;

const NO_DATASET = { skip: message("harvesters.schemaOrg.noDataset") };
const GONE = { skip: message("harvesters.schemaOrg.pageGone") };

/** Most often a file, but some sites name a dataset's page after its file. */
const NAMED_AS_DATA = /\.(?:zip|gz|csv|xlsx?|nc|tiff?)(?:\?|$)/i;

const keyOf = (url: string): string => hash("sha1", url, "base64").slice(0, 11);
const namesOf = ({ remoteId, otherId }: Named): [string, string] => [remoteId, otherId];

/** Reads pages in the gather step, because only a page's content says which datasets it has. */
export class PageReader {
  /** For the next run. */
  readonly visits: Visits = {};
  readonly #listed: ReadonlySet<string>;
  /** A page that lists datasets says less of each than its own page does, if that says anything. */
  readonly #mentions: { page: ListedPage; entry: Named; ownPage: string }[] = [];

  constructor(
    private readonly crawler: Crawler,
    private readonly context: GatherContext<unknown>,
    private readonly before: Visits | undefined,
    pages: ListedPage[],
  ) {
    this.#listed = new Set(pages.map(({ url }) => url));
  }

  async read(page: ListedPage): Promise<Entry<Described>[]> {
    const { since, failed } = this.context;
    const key = keyOf(page.url);
    const last = this.before?.[key] ?? { held: [] };
    const known = last.held.map(([remoteId, otherId]) => ({ remoteId, otherId }));
    const isTrusted = since && !last.held.flat().some((name) => failed?.has(name));
    const lastmod = settled(page.lastmod);

    const unchanged = (): Entry<Described>[] => {
      this.visits[key] = { ...last, lastmod };
      return known.length > 0 ? known.map((names) => ({ ...names, unchanged: true })) : [NO_DATASET];
    };
    const unread = (outcome: { error: Words } | { skip: Words; stays: true }): Entry<Described>[] => {
      if (known.length > 0) this.visits[key] = { held: last.held };
      // A page that the last run did not see held no dataset, so its address can name it.
      const holders = known.length > 0 ? known : [{ remoteId: this.before && page.url }];
      return holders.map((names) => ({ ...names, ...outcome }));
    };

    if (isTrusted && lastmod && lastmod === last.lastmod) return unchanged();
    try {
      if (known.length === 0 && NAMED_AS_DATA.test(page.url)) {
        const wasFile = isTrusted && !page.lastmod && this.before?.[key];
        if (wasFile || !(await this.crawler.isWebPage(page.url))) return unchanged();
      }
      const reply = await this.crawler.get(page.url, {
        accept: PAGE_TYPES,
        // A sitemap that says a page has changed knows better than a cache in front of the site.
        validators: isTrusted && !page.lastmod ? last : undefined,
        readErrors: (status) => status === 410,
      });
      if (reply.status === 304) return unchanged();
      if (reply.status === 410) return [GONE];

      const { entries, validators } = await nameDatasets(this.crawler, reply);
      // A notice of maintenance or a test for robots comes with status 200 too.
      if (entries.length === 0 && known.length > 0)
        return unread({ error: message("harvesters.schemaOrg.datasetLost") });

      const own = entries.length > 1 ? entries.filter((entry) => !this.#putAside(entry, page)) : entries;
      const held = own.map(namesOf);
      // What becomes of a mention depends on another page, so this one is read every time.
      this.visits[key] = own.length < entries.length ? { held } : { held, lastmod, ...validators };
      return own.length > 0 ? own : [NO_DATASET];
    } catch (error) {
      if (hasCode(error, "disallowed"))
        return unread({ skip: message("harvesters.schemaOrg.pageDisallowed"), stays: true });
      if (hasCode(error, "not-found") && known.length === 0) return [GONE];
      return unread({ error: (await this.crawler.localFailure(error, this.context.url)).fact });
    }
  }

  /** Once every page has been read: the datasets that a list mentions and their own pages do not describe. */
  *onlyMentioned(): Generator<{ page: ListedPage; entries: Named[] }> {
    const undescribed = this.#mentions.filter(({ ownPage }) => !this.visits[keyOf(ownPage)]?.held.length);
    for (const { page, entry } of undescribed) {
      this.visits[keyOf(page.url)]?.held.push(namesOf(entry));
      yield { page, entries: [entry] };
    }
  }

  #putAside(entry: Named, page: ListedPage): boolean {
    const ownPage = ownPageOf(entry.raw)?.split("#")[0] ?? page.url;
    const isMention = ownPage !== page.url && ownPage !== entry.raw.page && this.#listed.has(ownPage);
    if (isMention) this.#mentions.push({ page, entry, ownPage });
    return isMention;
  }
}

/** A bare day proves nothing until it has ended everywhere, since the page may change again within it. */
function settled(lastmod: string | undefined): string | undefined {
  const date = normaliseDate(lastmod);
  const isOpen = date && !date.includes("T") && endOfPeriod(date) + DAY / 2 > Date.now();
  return isOpen ? undefined : date;
}
