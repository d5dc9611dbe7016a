import robotsParser from "robots-parser";
import type { HttpClient, HttpResponse, RequestOptions } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { localFailure } from "../shared/failures";

/** The name by which a robots.txt can address us, whatever a repository's User-Agent is. */
const PRODUCT = "HarvestManager";
const LONGEST_DELAY_SECONDS = 600;

type Robots = ReturnType<typeof robotsParser>;

/** A client that asks each host's robots.txt first, as RFC 9309 says, and keeps to its Crawl-delay. */
export class Crawler {
  readonly #robots = new Map<string, Promise<Robots>>();

  constructor(private readonly http: HttpClient) {}

  /** Throws "disallowed" for what it may not read. */
  async get(url: string, options?: RequestOptions): Promise<HttpResponse> {
    return this.http.get(url, { ...options, ...(await this.#manners(url)) });
  }

  /** By the reply's headers alone, since a file may be huge. */
  async isWebPage(url: string): Promise<boolean> {
    const reply = await this.http.stream(url, await this.#manners(url));
    reply.cancel();
    return /html/i.test(reply.headers.get("content-type") ?? "");
  }

  async #manners(url: string): Promise<RequestOptions> {
    await this.#requireAllowed(url);
    return { onRedirect: (target) => this.#requireAllowed(target), delayMs: await this.delayMsAt(url) };
  }

  async #requireAllowed(url: string): Promise<void> {
    if ((await this.#robotsOf(url)).isAllowed(url, PRODUCT)) return;
    const { host, pathname: path } = new URL(url);
    throw new SourceError("disallowed", message("harvesters.schemaOrg.disallowed", { host, path }), {
      remedy: "source",
    });
  }

  async delayMsAt(url: string): Promise<number> {
    const seconds = (await this.#robotsOf(url)).getCrawlDelay(PRODUCT) ?? 0;
    if (seconds <= LONGEST_DELAY_SECONDS) return Math.max(seconds, 0) * 1000;
    const words = message("harvesters.schemaOrg.tooSlow", {
      host: new URL(url).host,
      limit: LONGEST_DELAY_SECONDS,
    });
    throw new SourceError("too-slow", words, { remedy: "source" });
  }

  /** The kit's judgement of a failure, which may ask `source` whether the whole site has closed. */
  async localFailure(error: unknown, source: string): Promise<SourceError> {
    const delayMs = await this.delayMsAt(source);
    const stream: HttpClient["stream"] = (url, options) => this.http.stream(url, { ...options, delayMs });
    return localFailure(error, { url: source, http: { ...this.http, stream } });
  }

  async sitemapsOf(url: string): Promise<string[]> {
    return (await this.#robotsOf(url)).getSitemaps();
  }

  #robotsOf(url: string): Promise<Robots> {
    const { origin } = new URL(url);
    const robots = this.#robots.get(origin) ?? this.#read(new URL("/robots.txt", origin));
    this.#robots.set(origin, robots);
    return robots;
  }

  /** A file that is missing or locked allows everything, and one that fails allows nothing. */
  async #read({ href, host }: URL): Promise<Robots> {
    try {
      const reply = await this.http.get(href, {
        readErrors: (status) => status < 500 && ![408, 429].includes(status),
      });
      return robotsParser(href, reply.status < 400 ? reply.text() : "");
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      const words = message("harvesters.schemaOrg.robotsUnread", { host, cause: error.words });
      throw new SourceError(error.code, words, { remedy: error.remedy, status: error.status, cause: error });
    }
  }
}
