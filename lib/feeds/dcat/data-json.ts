import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { resolveRelations } from "@/lib/catalog/relations";
import type { Caller } from "@/lib/model/account/caller";
import type { DatasetKind } from "@/lib/model/dataset/dataset";
import { SearchFilters } from "@/lib/model/search/search";
import type { SiteSettings } from "@/lib/model/site/site";
import { treeOf } from "@/lib/search/filter/parameters";
import { type Pieces, streamBody } from "@/lib/shares/stream-reply";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { currentContents, datasetsOf, indexAfter, type Listed, liveEntries } from "../listing";
import { readQuery } from "../parameters";
import { publishedRepositories } from "../published-repositories";
import { FEED_HEADERS, feedReply } from "../replies";
import { inTurn } from "../turns";
import { usDataset } from "./us-dataset";
import type { UsContext } from "./us-fields";
import { us3Records } from "./us3-record";

const SCHEMA = "https://project-open-data.cio.gov/v1.1/schema";
const DATASETS_AT_ONCE = 100;

const Query = SearchFilters.extend({
  /** CKAN's harvester counts pages until one repeats the last. */
  page: z.string().optional(),
  /** Scripts add it to get past caches. */
  _: z.string().optional(),
});

/** Some datasets, each after a comma, and the id that the next piece follows. */
interface Piece {
  bytes: Buffer;
  lastId: string | undefined;
}

type PieceAfter = (id: string) => Promise<Piece>;

/** A socket swallows megabytes that nobody reads. Readers who come together share the cost of those. */
const recentPieces = new LRUCache<string, Piece, () => Promise<Piece>>({
  maxSize: 8 * 2 ** 20,
  sizeCalculation: ({ bytes }) => bytes.length + 1,
  ttl: 10_000,
  ttlAutopurge: true,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: write }) => write(),
});

/** A version of DCAT-US. */
interface Edition {
  catalog(site: SiteSettings): object;
  /** Each of the catalog's lists, and the kind that it holds if it does not hold all. */
  lists: [name: string, kind?: DatasetKind][];
  records(datasets: PublicDataset[], context: UsContext): object[] | Promise<object[]>;
}

export const dataJson = feedOf({
  catalog: () => ({
    "@context": `${SCHEMA}/catalog.jsonld`,
    "@id": publicUrl("/data.json"),
    "@type": "dcat:Catalog",
    conformsTo: SCHEMA,
    describedBy: `${SCHEMA}/catalog.json`,
  }),
  lists: [["dataset"]],
  records: (datasets, context) => datasets.map((dataset) => usDataset(dataset, context)),
});

export const dcatUs3 = feedOf({
  catalog: (site) => ({
    "@id": publicUrl("/dcat-us-3.json"),
    "@type": "Catalog",
    conformsTo: { "@type": "Standard", title: "DCAT-US 3.0" },
    title: site.catalogTitle,
    description: site.catalogDescription,
  }),
  lists: [
    ["dataset", "dataset"],
    ["datasetSeries", "series"],
    ["service", "service"],
  ],
  records: us3Records,
});

/** The whole catalog in one document, written only as fast as the client reads it. */
function feedOf(edition: Edition): (request: Request, caller: Caller) => Promise<Response> {
  return async (request, caller) => {
    const query = readQuery(Query, new URL(request.url).searchParams);
    const [contents, site] = await Promise.all([currentContents(), siteSettings()]);
    const catalog = edition.catalog(site);
    // A repository's name stands in for a missing publisher, and can change while no dataset does.
    const names = await publishedRepositories(contents);
    const state = [contents.version, contents.lastChange, catalog, site, names, treeOf(query)];
    const tag = `"${hash("sha1", JSON.stringify(state))}"`;
    const etag = `W/${tag}`;
    if (request.headers.get("if-none-match")?.includes(tag)) {
      return new Response(null, { status: 304, headers: { ...FEED_HEADERS, etag } });
    }

    const lists = new Map<string, PieceAfter>();
    for (const [name, kind] of edition.lists) {
      const isWanted = !kind || !query.kind?.length || query.kind.includes(kind);
      const filter = treeOf(kind ? { ...query, kind: [kind] } : query);
      const matches = isWanted ? await inTurn(caller, () => liveEntries(contents, filter)) : [];
      lists.set(name, (id) =>
        inTurn(caller, () =>
          recentPieces.forceFetch(`${tag}${name} ${id}`, {
            context: () => writePiece(matches, id, edition, site),
          }),
        ),
      );
    }
    return feedReply(await streamBody("feeds", documentOf(catalog, lists), caller), "application/json", {
      etag,
    });
  };
}

async function* documentOf(catalog: object, lists: Map<string, PieceAfter>): Pieces {
  let before = JSON.stringify(catalog).slice(0, -1);
  for (const [name, pieceAfter] of lists) {
    yield `${before},"${name}":[`;
    let isFirst = true;
    for (let id: string | undefined = ""; id !== undefined;) {
      const { bytes, lastId }: Piece = await pieceAfter(id);
      id = lastId;
      if (bytes.length === 0) continue;
      yield isFirst ? bytes.subarray(",".length) : bytes;
      isFirst = false;
    }
    before = "\n]";
  }
  yield "\n]}\n";
}

async function writePiece(
  matches: readonly Listed[],
  afterId: string,
  edition: Edition,
  site: SiteSettings,
): Promise<Piece> {
  const start = indexAfter(matches, afterId);
  const entries = matches.slice(start, start + DATASETS_AT_ONCE);
  const datasets = await datasetsOf(entries);
  const records = await edition.records(datasets, { site, resolve: await resolveRelations(datasets) });
  const text = records.map((record) => `,\n${JSON.stringify(record)}`).join("");
  return { bytes: Buffer.from(text), lastId: entries.at(-1)?.id };
}
