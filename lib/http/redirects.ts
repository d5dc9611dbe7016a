import { message } from "../messages/message";
import { SourceError } from "../model/errors";
import type { Authentication } from "./authentication";
import { exchangeCompletingChain } from "./complete-chain";
import type { Channel, Outgoing } from "./exchange";
import type { HttpStream } from "./types";

const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Any other header may be a harvester's own way to send a key. */
const SHAREABLE_HEADER = /^(?:accept(?:-\w+)?|content-type|user-agent|range|if-[\w-]+)$/;

/** Each hop is an exchange of its own, so it passes the guard and the gate, and is signed afresh. */
export async function followRedirects(first: Outgoing, channel: Channel): Promise<HttpStream> {
  for (let request = first, hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const reply = await exchangeCompletingChain(request, channel);
    const location = REDIRECTS.has(reply.status) && reply.headers.get("location");
    if (!location) return reply;
    reply.cancel();

    const url = targetOf(location, channel.authentication, request.url);
    await request.onRedirect?.(url.href);
    const headers = Object.entries(request.headers).filter(
      ([name]) => url.origin === request.url.origin || SHAREABLE_HEADER.test(name),
    );
    // Browsers turn a POST into a GET on 301 and 302, but a catalog that has moved still wants its query.
    const body = reply.status === 303 ? undefined : request.body;
    request = { ...request, url, body, headers: Object.fromEntries(headers) };
  }
  const words = message("http.redirect.tooMany", { host: first.url.host, limit: MAX_REDIRECTS });
  throw new SourceError("redirect-loop", words, { remedy: "settings" });
}

/** Reads a URL, and drops its login, its fragment and the source's credentials. */
export function targetOf(link: string | URL, authentication?: Authentication, base?: URL): URL {
  const url = URL.parse(link, base);
  if (!url) {
    throw base
      ? new SourceError("bad-url", message("http.redirect.noUrl", { host: base.host }), {
          remedy: "source",
        })
      : new SourceError("bad-url", message("http.badUrl"), { remedy: "settings" });
  }
  url.username = url.password = url.hash = "";
  return authentication?.strip(url) ?? url;
}
