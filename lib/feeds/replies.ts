import type { Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";

/** Feeds hold only what is public, so any site may read them. */
export const FEED_HEADERS = { "access-control-allow-origin": "*", "cache-control": "no-cache" };

export function feedReply(body: BodyInit, mediaType: string, headers: Record<string, string> = {}): Response {
  // `Response` would first go over a string to look for broken characters, which the encoder does anyway.
  return new Response(typeof body === "string" ? Buffer.from(body) : body, {
    headers: { ...FEED_HEADERS, "content-type": `${mediaType}; charset=utf-8`, ...headers },
  });
}

export function refusal(status: number, why: Message): Response {
  return new Response(`${say(why)}\n`, {
    status,
    headers: { ...FEED_HEADERS, "content-type": "text/plain; charset=utf-8" },
  });
}

/** Answers the question that a browser asks before a script on another site may POST. */
export function allowOtherSites(): Response {
  const allowed = {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "Content-Type, Authorization",
  };
  return new Response(null, { status: 204, headers: { ...FEED_HEADERS, ...allowed } });
}
