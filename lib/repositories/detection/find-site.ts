import { createHttpClient } from "@/lib/http/client";
import type { HttpClientOptions } from "@/lib/http/types";
import { SourceError } from "@/lib/model/errors";

const FIRST_CONTACT_MS = 3000;
/** After these there is no point in trying other paths on the host. */
const HOST_IS_OUT = /^(?:offline|refused-|unknown-host|unreachable|certificate|tls|not-http|proxy)/;
/** How a plain http server, or none, meets an attempt at https. */
const NO_HTTPS = /^(?:tls|unreachable|timeout|cut-short)$/;

export interface Site {
  /** Where harvesters should look. None means that the host cannot be reached. */
  places: URL[];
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
  try {
    const http = createHttpClient({ ...options, timeoutMs: FIRST_CONTACT_MS, retries: 0 });
    const reply = await http.stream(url);
    reply.cancel();
    return { places: placesOf(url, new URL(reply.url)) };
  } catch (failure) {
    if (!(failure instanceof SourceError)) throw failure;
    return { places: HOST_IS_OUT.test(failure.code) ? [] : [url], failure };
  }
}

/** A home page often redirects into its application, as to /geonetwork, but it may also be to a login. */
function placesOf(pasted: URL, landed: URL): URL[] {
  const path = (url: URL): string => url.pathname.replace(/\/+$/, "");
  if (path(pasted) !== path(landed)) return [pasted, landed];
  return [pasted.origin === landed.origin ? pasted : landed];
}
