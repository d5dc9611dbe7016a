import pLimit from "p-limit";
import { createHttpClient } from "@/lib/http/client";
import { createHostGate } from "@/lib/http/host-gate";
import { withQuery } from "@/lib/http/query";
import type { HttpClient, HttpClientOptions, HttpResponse } from "@/lib/http/types";

const MAX_PROBE_BYTES = 8 * 2 ** 20;
const PROBES_AT_ONCE = 24;

/** Probes are mostly quick 404s and someone is waiting, so they do not queue behind harvests. */
const probeGate = createHostGate(() => PROBES_AT_ONCE);

/**
 * Returns a maker of clients, one for each of `searches`. They share their replies, and each has its own
 * part of the connections, so that paths which hang for one harvester do not starve the others.
 */
export function probingClients(options: HttpClientOptions, searches: number): () => HttpClient {
  const http = createHttpClient({ ...options, retries: 0, gate: probeGate });
  const replies = new Map<string, Promise<HttpResponse>>();

  return () => {
    const turn = pLimit(Math.max(1, Math.round(PROBES_AT_ONCE / searches)));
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
      consume: (url, request, read) => turn(() => http.consume(url, request, read)),
    };
  };
}
