import { SourceError } from "../model/errors";
import type { Channel, Outgoing } from "./exchange";
import { followRedirects } from "./redirects";
import type { HttpStream, ResponseHead } from "./types";

const MAX_RESUMES = 50;
/** A time-out costs minutes, and is also how a source that only trickles is stopped. */
const MAX_STALLS = 2;

/** A reply whose body, if it breaks off, goes on from that byte, as long as the source has the same version. */
export function resumable(first: HttpStream, request: Outgoing, channel: Channel): HttpStream {
  const version = request.body === undefined && first.status === 200 ? versionOf(first) : undefined;
  if (!version) return first;
  let reply = first;

  async function* body(ifRange: string): AsyncGenerator<Uint8Array> {
    for (let received = 0, resumes = 0, stalls = 0; ; resumes++) {
      const before = received;
      try {
        for await (const chunk of reply.body) {
          received += chunk.length;
          yield chunk;
        }
        return;
      } catch (error) {
        if (!(error instanceof SourceError) || !["cut-short", "timeout"].includes(error.code)) throw error;
        if (error.code === "timeout" || received === before) stalls++;
        if (received === 0 || stalls > MAX_STALLS || resumes === MAX_RESUMES) throw error;

        // What has been counted is unpacked, so the rest must come that way too.
        const range = { range: `bytes=${received}-`, "if-range": ifRange, "accept-encoding": "identity" };
        const size = { ...request.size, received };
        reply = await followRedirects(
          { ...request, size, headers: { ...request.headers, ...range } },
          channel,
        );
        if (continues(reply, first, received)) continue;
        reply.cancel();
        throw error;
      }
    }
  }
  return { ...first, body: body(version), cancel: () => reply.cancel() };
}

/** Only a strong validator says that two replies have the same bytes (RFC 9110, 13.1.5). */
function versionOf({ headers, validators: { etag, lastModified } }: ResponseHead): string | undefined {
  if (headers.get("accept-ranges") === "none") return undefined;
  // A packed reply's ETag is that of the packed bytes.
  if (etag && !etag.startsWith("W/") && !headers.has("content-encoding")) return etag;
  const age = Date.parse(headers.get("date") ?? "") - Date.parse(lastModified ?? "");
  return age >= 1000 ? lastModified : undefined;
}

/** Some servers ignore If-Range, so the version is compared here too. */
function continues(rest: ResponseHead, first: ResponseHead, received: number): boolean {
  const [, from, to, size] = /^bytes (\d+)-(\d+)\/(\d+)$/.exec(rest.headers.get("content-range") ?? "") ?? [];
  const isTheRest = Number(from) === received && Number(to) + 1 === Number(size);
  const isSameVersion = Object.values(rest.validators).includes(versionOf(first));
  return rest.status === 206 && isTheRest && isSameVersion && !rest.headers.has("content-encoding");
}
