import { createHttpClient } from "@/lib/http/client";
import { createHostGate } from "@/lib/http/host-gate";
import { withQuery } from "@/lib/http/query";
import type { HttpClient, HttpClientOptions, HttpResponse, RequestOptions } from "@/lib/http/types";
import { SourceError } from "@/lib/model/errors";
import { Turns } from "./turns";

const MAX_PROBE_BYTES = 8 * 2 ** 20;
export const PROBES_AT_ONCE = 24;

/** Probes are mostly quick 404s and someone is waiting, so they do not queue behind harvests. */
const probeGate = createHostGate(() => PROBES_AT_ONCE);

interface Probing {
  /** Ends every probe. It is given the site's answer as its reason, if the site says that it has had enough. */
  stop: AbortController;
  /** How long the site took to answer the first visit, if it did. */
  answeredInMs: number | undefined;
}

/**
 * Returns a maker of clients, one for each search. They share their replies and their turns: every search's
 * likeliest address is tried before anyone's second.
 */
export function probingClients(
  options: HttpClientOptions,
  { stop, answeredInMs }: Probing,
): () => HttpClient {
  const turns = new Turns(PROBES_AT_ONCE, answeredInMs);
  const replies = new Map<string, Promise<HttpResponse>>();

  const streams = new Map<string, Promise<unknown>>();

  /** A stream cannot be shared, but the news that there is nothing at its address can. */
  async function unlessMissing<Result>(key: string, open: () => Promise<Result>): Promise<Result> {
    const earlier = streams.get(key);
    if (earlier) {
      await earlier.catch((error: unknown) => {
        if (error instanceof SourceError && error.status === 404) throw error;
      });
      return open();
    }
    const first = open();
    streams.set(key, first);
    return first;
  }

  return () => {
    let rank = 0;
    async function inTurn<Result>(ask: (http: HttpClient) => Promise<Result>): Promise<Result> {
      try {
        return await turns.take(rank++, (turn) => {
          const signal = AbortSignal.any([stop.signal, turn]);
          return ask(createHttpClient({ ...options, signal, retries: 0, gate: probeGate }));
        });
      } catch (error) {
        if (error instanceof SourceError && error.status === 429) stop.abort(error);
        throw error;
      } finally {
        // What a search asks next follows up an answer, so it is likelier than any guess.
        rank = 0;
      }
    }

    return {
      get(url, request = {}) {
        const key = keyOf(url, request);
        const maxBytes = Math.min(request.maxBytes ?? Infinity, MAX_PROBE_BYTES);
        const reply = replies.get(key) ?? inTurn((http) => http.get(url, { ...request, maxBytes }));
        replies.set(key, reply);
        return reply;
      },
      post: (url, body, request) =>
        inTurn((http) => http.post(url, body, { ...request, maxBytes: MAX_PROBE_BYTES })),
      stream: (url, request) =>
        unlessMissing(keyOf(url, request), () => inTurn((http) => http.stream(url, request))),
      consume: (url, request, read) =>
        unlessMissing(keyOf(url, request), () => inTurn((http) => http.consume(url, request, read))),
    };
  };
}

function keyOf(url: string | URL, { query = {}, ...request }: RequestOptions = {}): string {
  return JSON.stringify([withQuery(url, query), request, String(request.readErrors)]);
}
