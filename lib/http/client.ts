import { setMaxListeners } from "node:events";
import { config } from "../config";
import { message } from "../messages/message";
import { SourceError } from "../model/errors";
import { Authentication } from "./authentication";
import { Cookies } from "./cookies";
import { charsetOf, decodeReply } from "./decode-text";
import type { Channel, Outgoing } from "./exchange";
import { inSeconds, isPassing, statusFailure } from "./failures";
import { processGate } from "./host-gate";
import type { SizeSetting } from "./limits";
import { parseJson } from "./parse-json";
import { withQuery } from "./query";
import { followRedirects, targetOf } from "./redirects";
import { resumable } from "./resume";
import { backoffMs, quotaWaitMs, retryAfterMs, waitUntil } from "./retry";
import type { HttpClient, HttpClientOptions, HttpResponse, HttpStream, RequestOptions } from "./types";

const MB = 2 ** 20;
/** A source that wants a longer rest gets it from the schedule, not from a worker that sits idle. */
const MAX_RETRY_AFTER_MS = 15 * 60_000;
/** These say "not now" whatever their body holds, so they are retried even if the caller reads errors. */
const BUSY = new Set([429, 502, 503, 504]);
const FIRST_POLL_MS = 250;
const LONGEST_POLL_MS = 10_000;

/** A client for one source. Once `signal` aborts, every call rejects with the signal's reason. */
export function createHttpClient(client: HttpClientOptions = {}): HttpClient {
  const settings = config();
  const channel: Channel = {
    signal: client.signal ?? new AbortController().signal,
    gate: client.gate ?? processGate,
    delayMs: client.delayMs ?? 0,
    timeoutMs: client.timeoutMs ?? settings.HARVEST_REQUEST_TIMEOUT_SECONDS * 1000,
    cookies: new Cookies(),
    authentication: client.authentication?.credentials.length
      ? new Authentication(client.authentication)
      : undefined,
  };
  setMaxListeners(0, channel.signal);
  const userAgent = client.userAgent || `HarvestManager (+${settings.HARVEST_PUBLIC_URL})`;
  /** One request's Retry-After holds back the others to that host too. */
  const restingUntil = new Map<string, number>();

  function prepare(link: string | URL, options: RequestOptions, limit: SizeSetting, body?: string): Outgoing {
    const url = targetOf(link, channel.authentication);
    const headers: Record<string, string> = {
      "user-agent": userAgent,
      accept: options.accept ?? "*/*",
      "accept-encoding": "gzip, br",
    };
    if (options.validators?.etag) headers["if-none-match"] = options.validators.etag;
    if (options.validators?.lastModified) headers["if-modified-since"] = options.validators.lastModified;
    for (const [name, value] of Object.entries(options.headers ?? {})) headers[name.toLowerCase()] = value;

    const size =
      options.maxBytes === undefined
        ? { maxBytes: settings[limit] * MB, setting: limit }
        : { maxBytes: options.maxBytes };
    return {
      url: options.query ? withQuery(url, options.query) : url,
      headers,
      body,
      size,
      delayMs: options.delayMs,
      onRedirect: options.onRedirect,
    };
  }

  /** A site that turns away whoever has no session starts one as it does so, and a person would reload. */
  async function askInSession(request: Outgoing): Promise<HttpStream> {
    const hadCookies = channel.cookies.headerFor(request.url) !== undefined;
    const reply = await followRedirects(request, channel);
    const isTurnedAway = reply.status >= 400 && reply.status !== 404 && !BUSY.has(reply.status);
    if (!isTurnedAway || hadCookies || request.body !== undefined || !channel.cookies.headerFor(request.url))
      return reply;
    reply.cancel();
    return followRedirects(request, channel);
  }

  /** To a GET, 202 says that the document is being prepared. It has as long as any slow reply. */
  async function askUntilReady(request: Outgoing): Promise<HttpStream> {
    const deadline = performance.now() + channel.timeoutMs;
    for (let polls = 0; ; polls++) {
      const reply = await askInSession(request);
      if (reply.status !== 202 || request.body !== undefined) return reply;
      reply.cancel();
      const pause = Math.min(FIRST_POLL_MS * 2 ** polls, LONGEST_POLL_MS);
      const until = performance.now() + Math.max(pause, retryAfterMs(reply.headers) ?? 0);
      if (until > deadline) throw statusFailure(new URL(reply.url), reply.status);
      await waitUntil(until, channel.signal);
    }
  }

  /** Spares the source a request that it has said it will refuse. After a longer rest, the refusal says why. */
  function restIfQuotaIsSpent(host: string, { status, headers }: HttpStream): void {
    const waitMs = status < 400 && quotaWaitMs(headers);
    if (!waitMs || waitMs > (client.timeoutMs ?? MAX_RETRY_AFTER_MS)) return;
    restingUntil.set(host, performance.now() + waitMs);
    client.onWait?.(new Date(Date.now() + waitMs), message("http.quotaSpent", { host }));
  }

  function delivered(reply: HttpStream, request: Outgoing): HttpStream {
    const whole = resumable(reply, request, channel);
    return { ...whole, body: channel.authentication?.maskBody(whole.body) ?? whole.body };
  }

  /** `read` is part of each try, so a body that is cut off while it reads is asked for again. */
  async function perform<Result>(
    request: Outgoing,
    options: RequestOptions,
    read: (reply: HttpStream) => Result | Promise<Result>,
  ): Promise<Result> {
    const retries = options.retries ?? client.retries ?? settings.HARVEST_RETRIES;
    const { host } = request.url;

    for (let failures = 0; ; failures++) {
      let asked: number | undefined;
      try {
        await waitUntil(restingUntil.get(host) ?? 0, channel.signal);
        const reply = await askUntilReady(request);
        restIfQuotaIsSpent(host, reply);
        if (isAnswer(reply.status, request, options, failures < retries))
          return await read(delivered(reply, request));
        reply.cancel();
        asked = retryAfterMs(reply.headers) ?? quotaWaitMs(reply.headers);
        throw statusFailure(new URL(reply.url), reply.status);
      } catch (error) {
        if (failures >= retries || !isPassing(error) || error.status === 202) throw error;
        if (asked && asked > (client.timeoutMs ?? MAX_RETRY_AFTER_MS)) {
          const words = message("http.busy", { host, time: inSeconds(asked) });
          throw new SourceError("rate-limited", words, { status: error.status });
        }
        const waitMs = Math.max(asked ?? 0, backoffMs(failures));
        const until = performance.now() + waitMs;
        if (asked) restingUntil.set(host, Math.max(until, restingUntil.get(host) ?? 0));
        client.onWait?.(new Date(Date.now() + waitMs), error.words);
        await waitUntil(until, channel.signal);
      }
    }
  }

  return {
    get: async (url, options = {}) =>
      perform(prepare(url, options, "HARVEST_MAX_RESPONSE_MB"), options, collect),
    post: async (url, body, options = {}) =>
      perform(prepare(url, options, "HARVEST_MAX_RESPONSE_MB", body), options, collect),
    stream: async (url, options = {}) =>
      perform(prepare(url, options, "HARVEST_MAX_STREAM_MB"), options, (reply) => reply),
    consume: async (url, options, read) =>
      perform(prepare(url, options, "HARVEST_MAX_STREAM_MB"), options, (reply) =>
        read(reply).finally(() => reply.cancel()),
      ),
  };
}

function isAnswer(
  status: number,
  { headers }: Outgoing,
  options: RequestOptions,
  canRetry: boolean,
): boolean {
  if (status < 300) return true;
  if (status === 304) return "if-none-match" in headers || "if-modified-since" in headers;
  return !(canRetry && BUSY.has(status)) && (options.readErrors?.(status) ?? false);
}

async function collect({ body, cancel: _cancel, ...head }: HttpStream): Promise<HttpResponse> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  const text = (): string => decodeReply(bytes, charsetOf(head.headers));
  return { ...head, bytes, text, json: () => parseJson(text()) };
}
