import { z } from "zod";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { SearchFilters } from "@/lib/model/search/search";
import { treeOf } from "@/lib/search/filter/parameters";
import { firstInOrder } from "@/lib/search/ordering";
import { plainText } from "@/lib/search/text/plain-text";
import { siteSettings } from "@/lib/site/settings";
import { datasetUri } from "./identity";
import { currentContents, datasetsOf, liveEntries } from "./listing";
import { byChange, inSteps, reversed } from "./orders";
import { addressOf, countUpTo, readQuery } from "./parameters";
import { feedReply } from "./replies";
import { element, XML_DECLARATION, xmlText } from "./xml";

const PATH = "/feed.atom";
const ATOM = "application/atom+xml";

const Query = SearchFilters.extend({
  limit: countUpTo(1000).default(50),
  /** When the last entry of the page before changed, and its id. */
  after: z
    .string()
    .regex(/^\d{1,15}_[\w-]{1,100}$/, "Take it from a next link.")
    .optional(),
  _: z.string().optional(),
});

const latestFirst = inSteps([reversed(byChange)]);

const text = (name: string, value: string | undefined): string =>
  value ? element(name, xmlText(value)) : "";
const link = (rel: string, href: string, type?: string): string => element("link", "", { rel, href, type });

/** The datasets that last changed here, for a feed reader. Older ones follow by RFC 5005's next links. */
export async function atomFeed(request: Request): Promise<Response> {
  const parameters = new URL(request.url).searchParams;
  const { limit, after, ...filters } = readQuery(Query, parameters);
  const [contents, site] = await Promise.all([currentContents(), siteSettings()]);
  const matches = await liveEntries(contents, treeOf(filters));
  const [time = Infinity, lastId = ""] = after?.split("_") ?? [];
  const until = Number(time);
  const older = matches.filter(
    ({ changedAt, id }) => changedAt < until || (changedAt === until && id > lastId),
  );
  const entries = firstInOrder(older, limit, latestFirst);
  const last = older.length > limit ? entries.at(-1) : undefined;

  const unpaged = { limit: undefined, after: undefined, _: undefined };
  const content = [
    text("id", addressOf(PATH, parameters, unpaged)),
    text("title", site.catalogTitle),
    text("subtitle", site.catalogDescription),
    text("updated", new Date(entries[0]?.changedAt ?? contents.lastChange).toISOString()),
    element("author", text("name", site.publisherName)),
    link("self", addressOf(PATH, parameters), ATOM),
    link("alternate", addressOf("/", parameters, unpaged), "text/html"),
    last ? link("next", addressOf(PATH, parameters, { after: `${last.changedAt}_${last.id}` }), ATOM) : "",
    ...(await datasetsOf(entries)).map(entryOf),
  ];
  const namespaces = { xmlns: "http://www.w3.org/2005/Atom", "xmlns:georss": "http://www.georss.org/georss" };
  return feedReply(`${XML_DECLARATION}${element("feed", `\n${content.join("\n")}\n`, namespaces)}\n`, ATOM);
}

function entryOf({ id, document, changedAt, repositoryName }: PublicDataset): string {
  const { title, description, publisher, keywords, distributions, spatial } = document;
  const [west, south, east, north] = spatial?.bbox ?? [];
  const content = [
    text("id", datasetUri(id)),
    text("title", title),
    text("updated", changedAt.toISOString()),
    element("author", text("name", publisher?.name ?? repositoryName)),
    link("alternate", datasetUri(id), "text/html"),
    text("summary", description && plainText(description)),
    ...keywords.map((term) => element("category", "", { term })),
    ...distributions.map(({ downloadUrl: href, title, mediaType: type, byteSize: length }) =>
      href ? element("link", "", { rel: "enclosure", href, title, type, length }) : "",
    ),
    text("georss:box", spatial?.bbox && [south, west, north, east].join(" ")),
  ];
  return element("entry", content.join(""));
}
