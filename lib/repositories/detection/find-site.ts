import type { DetectContext } from "@/lib/harvesters/harvester";
import { createHttpClient } from "@/lib/http/client";
import { charsetOf, decodeReply } from "@/lib/http/decode-text";
import { readAhead } from "@/lib/http/read-ahead";
import type { HttpClientOptions, HttpStream } from "@/lib/http/types";
import { SourceError } from "@/lib/model/errors";

const FIRST_CONTACT_MS = 3000;
const PAGE_BYTES = 512 * 1024;
/** After these there is no point in trying other paths on the host. */
const HOST_IS_OUT = /^(?:offline|refused-|unknown-host|unreachable|certificate|tls|not-http|proxy)/;
/** How a plain http server, or none, meets an attempt at https. */
const NO_HTTPS = /^(?:tls|unreachable|timeout|cut-short)$/;

export type Place = Omit<DetectContext, "http">;

export interface Site {
  /** Where harvesters should look. None means that the host cannot be reached. */
  places: Place[];
  answeredInMs?: number;
  /** What went wrong with the pasted URL itself. */
  failure?: SourceError;
}

/** Visits the pasted URL once, to learn whether the host answers, by which scheme, and where it sends people. */
export async function findSite(pasted: URL, mayTryHttp: boolean, options: HttpClientOptions): Promise<Site> {
  const site = await visit(pasted, options);
  if (!mayTryHttp || !NO_HTTPS.test(site.failure?.code ?? "")) return site;

  const plain = await visit(new URL(pasted.href.replace(/^https:/, "http:")), options);
  const bothSlow = plain.failure?.code === "timeout" && site.failure?.code === "timeout";
  return plain.places.length > 0 && !bothSlow ? plain : site;
}

async function visit(url: URL, options: HttpClientOptions): Promise<Site> {
  const started = performance.now();
  try {
    const http = createHttpClient({ ...options, timeoutMs: FIRST_CONTACT_MS, retries: 0 });
    const reply = await http.stream(url);
    const answeredInMs = performance.now() - started;
    return { places: placesOf(url, { url: new URL(reply.url), page: await pageOf(reply) }), answeredInMs };
  } catch (failure) {
    if (!(failure instanceof SourceError)) throw failure;
    return { places: HOST_IS_OUT.test(failure.code) ? [] : [{ url }], failure };
  }
}

/** The start of a web page. One that is slow or cut short only means fewer clues. */
async function pageOf(reply: HttpStream): Promise<string | undefined> {
  const tooSlow = setTimeout(() => reply.cancel(), FIRST_CONTACT_MS);
  try {
    if (!/html/i.test(reply.headers.get("content-type") ?? "html")) return undefined;
    const { start } = await readAhead(reply.body, PAGE_BYTES);
    const text = decodeReply(Buffer.concat(start), charsetOf(reply.headers));
    return /<(?:!doctype html|html|head|body)\b/i.test(text) ? text : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(tooSlow);
    reply.cancel();
  }
}

/** A home page often redirects into its application, as to /geonetwork, but it may also be to a login. */
function placesOf(pasted: URL, landed: Place): Place[] {
  const path = (url: URL): string => url.pathname.replace(/\/+$/, "");
  if (path(pasted) !== path(landed.url)) return [{ url: pasted }, landed];
  return [pasted.origin === landed.url.origin ? { ...landed, url: pasted } : landed];
}
