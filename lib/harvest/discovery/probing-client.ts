import pLimit from "p-limit";
import { createHttpClient } from "@/lib/http/client";
import { createHostGate } from "@/lib/http/host-gate";
import { withQuery } from "@/lib/http/query";
import type { HttpClient, HttpClientOptions, HttpResponse } from "@/lib/http/types";

const MAX_PROBE_BYTES = 8 * 2 ** 20;
const PROBES_PER_HARVESTER = 3;

/** Probes are mostly quick 404s and someone is waiting, so they do not queue behind harvests. */
const probeGate = createHostGate(() => 16);

/**
 * Returns a maker of clients, one for each harvester. They share their replies, and take turns, so that
 * every harvester's likeliest paths are tried before anyone's long shots.
 */
export function probingClients(options: HttpClientOptions): () => HttpClient {
  const http = createHttpClient({ ...options, retries: 0, gate: probeGate });
  const replies = new Map<string, Promise<HttpResponse>>();

  return () => {
    const turn = pLimit(PROBES_PER_HARVESTER);
    return {
      get(url, { query = {}, ...request } = {}) {
        const key = JSON.stringify([withQuery(url, query), request, String(request.readErrors)]);
        const maxBytes = Math.min(request.maxBytes ?? Infinity, MAX_PROBE_BYTES);
        return turn(() => {
          const reply = replies.get(key) ?? http.get(url, { ...request, query, maxBytes });
          replies.set(key, reply);
          return reply;
        });
      },
      post: (url, body, request) =>
        turn(() => http.post(url, body, { ...request, maxBytes: MAX_PROBE_BYTES })),
      stream: (url, request) => turn(() => http.stream(url, request)),
    };
  };
}
