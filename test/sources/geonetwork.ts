import { json } from "node:stream/consumers";
import csw from "./csw";
import type { MockProtocol } from "./source";

export const SEARCH_PATH = "/geonetwork/srv/api/search/records/_search";

interface Search {
  size: number;
  search_after?: [string];
  track_total_hits?: boolean;
}

/** GeoNetwork 4: its CSW, and beside it the Elasticsearch index that its own pages search. */
export default {
  path: "/geonetwork/srv/eng/csw",
  handler(catalog) {
    const answerCsw = csw.handler(catalog);
    return async (url, response, request) => {
      if (url.pathname !== SEARCH_PATH)
        return answerCsw(new URL(url.href.replace("/geonetwork/srv/eng", "")), response);
      if (request.method !== "POST") return response.writeHead(405).end();

      const { size, search_after, track_total_hits } = (await json(request)) as Search;
      const start = search_after ? catalog.indexAfter(search_after[0]) : 0;
      const hits = catalog
        .send(catalog.records.slice(start, start + size), { light: true })
        .map(({ id, modified }) => ({ _id: id, _source: { uuid: id, changeDate: modified }, sort: [id] }));
      const value = Math.min(catalog.records.length, track_total_hits ? Infinity : 10_000);
      return { timed_out: false, _shards: { total: 1, failed: 0 }, hits: { total: { value }, hits } };
    };
  },
} satisfies MockProtocol;
