import type { Message } from "../messages/message";
import type { Credentials } from "../model/repository/credentials";

/** What a server said identifies one version of a document, for a conditional GET. */
export interface Validators {
  etag?: string;
  lastModified?: string;
}

export interface RequestOptions {
  /** Set on the URL, replacing parameters of the same name in any letter case. Undefined removes one. */
  query?: Record<string, string | number | undefined>;
  accept?: string;
  headers?: Record<string, string>;
  /** Makes the request conditional; the reply may then have status 304. */
  validators?: Validators;
  /** Error statuses whose body the caller wants to read. Any other becomes a `SourceError`. */
  readErrors?: (status: number) => boolean;
  /** Overrides the cap on the body's size after decompression. */
  maxBytes?: number;
  /** The least time since the last request to this host, for a source that states a rate. */
  delayMs?: number;
  /** Is told where a redirect leads, and throws if the request may not go there. */
  onRedirect?: (url: string) => Promise<void>;
  /** Overrides how often a passing failure is retried. */
  retries?: number;
}

export interface ResponseHead {
  /** After redirects and free of credentials: the base for relative links. */
  url: string;
  status: number;
  headers: Headers;
  validators: Validators;
}

export interface HttpResponse extends ResponseHead {
  bytes: Uint8Array;
  /** Decodes by the declared encoding or else as UTF-8. A record with bytes that do not fit will fail. */
  text(): string;
  /** Names the cause when the body is a web page, cut short or nested too deeply. */
  json(): unknown;
}

export interface HttpStream extends ResponseHead {
  /** Decompressed. Read it to its end or call `cancel`: until then it holds one of the host's slots. */
  body: AsyncIterable<Uint8Array>;
  cancel(): void;
}

/** The only way out of the portal. Every failure is a `SourceError`. */
export interface HttpClient {
  get(url: string | URL, options?: RequestOptions): Promise<HttpResponse>;
  /** For bodies too large to hold in memory. */
  stream(url: string | URL, options?: RequestOptions): Promise<HttpStream>;
  /** The same, but a body that is cut off while `read` reads it is asked for again, as with `get`. */
  consume<Result>(
    url: string | URL,
    options: RequestOptions,
    read: (reply: HttpStream) => Promise<Result>,
  ): Promise<Result>;
  post(url: string | URL, body: string, options?: RequestOptions): Promise<HttpResponse>;
}

/** Hands out turns to contact a host. The returned function gives the turn back. */
export interface HostGate {
  enter(host: string, delayMs: number, signal: AbortSignal): Promise<() => void>;
}

export interface HttpClientOptions {
  signal?: AbortSignal;
  /** Sent to `origin` and nowhere else. */
  authentication?: { origin: string; credentials: Credentials[] };
  /** The least time between two requests to one host. */
  delayMs?: number;
  userAgent?: string;
  /** Overrides the configured time-out, for someone who is waiting. */
  timeoutMs?: number;
  retries?: number;
  /** Defaults to a gate shared by this process. */
  gate?: HostGate;
  /** Told when a request must wait before its next try. */
  onWait?: (until: Date, reason: Message) => void;
}
