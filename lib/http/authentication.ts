import type { Credentials } from "../model/repository/credentials";
import { withoutParameters, withQuery } from "./query";
import type { HttpClientOptions } from "./types";
import { basicAuthorization } from "./url-secrets";

/** Any other secret could be an ordinary word or number, so it is masked only behind its parameter's name. */
const UNMISTAKABLE = /^(?=.*\d)(?=.*[a-z]).{16,}$/i;
const MASK = "REDACTED";

/** Keeps a source's credentials to its own origin, and out of everything that comes back from it. */
export class Authentication {
  readonly #origin: string;
  readonly #headers: Record<string, string> = {};
  readonly #parameters: Record<string, string> = {};
  readonly #echo: RegExp | undefined;

  constructor({ origin, credentials }: NonNullable<HttpClientOptions["authentication"]>) {
    this.#origin = new URL(origin).origin;
    const secrets = credentials.flatMap((credential) => this.#add(credential));
    const patterns = [
      ...secrets.filter((secret) => UNMISTAKABLE.test(secret)).map(spellings),
      ...Object.entries(this.#parameters).map(
        ([name, value]) => `(?<=${spellings(name)}(?:=|%3D))${spellings(value)}(?![\\w-])`,
      ),
    ];
    this.#echo = patterns.length > 0 ? new RegExp(patterns.join("|"), "gi") : undefined;
  }

  /** What to send for a URL: with the credentials at home, and as it is anywhere else. */
  sign(url: URL): { url: URL; headers: Record<string, string> } {
    if (url.origin !== this.#origin) return { url, headers: {} };
    return { url: withQuery(url, this.#parameters), headers: this.#headers };
  }

  /** Takes the credentials out of a link that the source wrote, such as a redirect. */
  strip(url: URL): URL {
    if (url.origin === this.#origin) return withoutParameters(url, Object.keys(this.#parameters));
    const stripped = new URL(url);
    stripped.search = this.mask(url.search);
    stripped.pathname = this.mask(url.pathname);
    return stripped;
  }

  mask(text: string): string {
    return this.#echo ? text.replace(this.#echo, MASK) : text;
  }

  /** Servers copy a request's key into their links and errors, which would then be stored and published. */
  async *maskBody(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    if (!this.#echo) return yield* chunks;
    // The pattern is longer than any of its matches, so this much held back covers one split in two.
    const overlap = this.#echo.source.length;
    let held = "";
    for await (const chunk of chunks) {
      const text = this.mask(held + Buffer.from(chunk).toString("latin1"));
      held = text.slice(-overlap);
      if (text.length > overlap) yield Buffer.from(text.slice(0, -overlap), "latin1");
    }
    if (held) yield Buffer.from(held, "latin1");
  }

  /** Returns the secrets in it. */
  #add(credential: Credentials): string[] {
    switch (credential.type) {
      case "basic":
        this.#headers.authorization = basicAuthorization(credential.username, credential.password);
        return [this.#headers.authorization.slice("Basic ".length)];
      case "bearer":
        this.#headers.authorization = `Bearer ${credential.token.trim()}`;
        return [credential.token.trim()];
      case "api-key":
        this.#headers[credential.header.toLowerCase()] = credential.key.trim();
        return [credential.key.trim()];
      case "query":
        Object.assign(this.#parameters, credential.parameters);
        return Object.values(credential.parameters);
    }
  }
}

/** A pattern for text as it is, and as URLs and JSON escape it. */
function spellings(text: string): string {
  const forms = new Set([
    Buffer.from(text).toString("latin1"),
    encodeURIComponent(text),
    new URLSearchParams({ "": text }).toString().slice(1),
    text.replaceAll("/", "\\/"),
  ]);
  return `(?:${[...forms].map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`;
}
