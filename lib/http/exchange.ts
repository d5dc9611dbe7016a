import type { Dispatcher } from "undici";
import { message } from "../messages/message";
import { SourceError } from "../model/errors";
import type { Authentication } from "./authentication";
import { connections } from "./connections";
import type { Cookies } from "./cookies";
import { inSeconds, networkFailure } from "./failures";
import { readBody, type SizeLimit } from "./read-body";
import type { HostGate, HttpStream } from "./types";

export interface Outgoing {
  /** Free of the source's credentials. */
  url: URL;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  size: SizeLimit;
  delayMs?: number;
  onRedirect?: (url: string) => Promise<void>;
}

export interface Channel {
  signal: AbortSignal;
  gate: HostGate;
  delayMs: number;
  timeoutMs: number;
  cookies: Cookies;
  authentication?: Authentication;
}

/** One request and its reply, whatever the status. It holds a turn at the host until the body ends. */
export async function exchange(request: Outgoing, channel: Channel): Promise<HttpStream> {
  const { url, size } = request;
  const { signal, timeoutMs, authentication } = channel;
  connections().guard.checkUrl(url);

  const leave = await channel.gate.enter(url.host, Math.max(channel.delayMs, request.delayMs ?? 0), signal);
  const controller = new AbortController();
  const release = (): void => {
    signal.removeEventListener("abort", cancel);
    leave();
  };
  const cancel = (): void => {
    controller.abort();
    release();
  };
  const explain = (error: unknown): unknown => (signal.aborted ? signal.reason : networkFailure(url, error));
  signal.addEventListener("abort", cancel);

  let reply: Dispatcher.ResponseData;
  try {
    signal.throwIfAborted();
    reply = await send(request, channel, controller.signal);
    // An error that comes while nobody reads is met by the next read.
    reply.body.on("error", () => {});
    const cookies = reply.headers["set-cookie"];
    if (cookies) await channel.cookies.keep(url, [cookies].flat());
  } catch (error) {
    cancel();
    throw explain(error);
  }

  const headers = toHeaders(reply.headers, authentication);

  async function* body(): AsyncGenerator<Uint8Array> {
    try {
      const chunks = readBody(reply.body, headers, { host: url.host, ...size, timeoutMs });
      if (reply.statusCode === 204 || reply.statusCode === 304) await reply.body.dump();
      else yield* chunks;
    } catch (error) {
      throw explain(error);
    } finally {
      if (reply.body.readableEnded) release();
      else cancel();
    }
  }

  const validators = {
    etag: headers.get("etag") ?? undefined,
    lastModified: headers.get("last-modified") ?? undefined,
  };
  return { url: url.href, status: reply.statusCode, headers, validators, body: body(), cancel };
}

/** undici notices an abort only once it has connected, so the wait for headers is ended here. */
function send(request: Outgoing, channel: Channel, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
  const { url, headers: login } = channel.authentication?.sign(request.url) ?? { url: request.url };
  const headers = { ...request.headers, ...login };
  const cookies = channel.cookies.headerFor(request.url);
  if (cookies) headers.cookie = headers.cookie ? `${headers.cookie}; ${cookies}` : cookies;
  let timer: NodeJS.Timeout;

  return new Promise<Dispatcher.ResponseData>((resolve, reject) => {
    timer = setTimeout(() => {
      reject(
        new SourceError(
          "timeout",
          message("http.silent", { host: url.host, time: inSeconds(channel.timeoutMs) }),
        ),
      );
    }, channel.timeoutMs);
    signal.addEventListener("abort", reject);

    const { body } = request;
    connections()
      .send(url, { method: body === undefined ? "GET" : "POST", headers, body, signal })
      .then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

function toHeaders(raw: Dispatcher.ResponseData["headers"], authentication?: Authentication): Headers {
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(raw)) {
    for (const value of [values].flat()) {
      // `Headers` takes Latin-1 only, and a redirect is stripped of its credentials where it is followed.
      const text = value.replace(/[^\t -\xff]+/g, (run) => encodeURIComponent(run));
      headers.append(name, authentication && name !== "location" ? authentication.mask(text) : text);
    }
  }
  return headers;
}
