import type { IncomingMessage, ServerResponse } from "node:http";
import { constants } from "node:zlib";
import compression from "compression";

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

// Its types ask for Express, of which it uses nothing.
const compressing = (gzip: number, brotli: number): Middleware =>
  compression({
    level: gzip,
    brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: brotli } },
  }) as Middleware;

/** A browser fetches the build's files once, and waits for them before it shows anything. */
const small = compressing(6, 5);
/** At the usual level, compressing a page of a feed takes half as long as writing it. */
const quick = compressing(1, 2);

/** Next.js has only one level for every reply, so its own compression is off. */
export function compressReply(request: IncomingMessage, response: ServerResponse, answer: () => void): void {
  (request.url?.startsWith("/_next/static/") ? small : quick)(request, response, answer);
}
