/** Feeds hold only what is public, so any site may read them. */
export const FEED_HEADERS = { "access-control-allow-origin": "*", "cache-control": "no-cache" };

export function feedReply(body: BodyInit, mediaType: string, headers: Record<string, string> = {}): Response {
  return new Response(body, {
    headers: { ...FEED_HEADERS, "content-type": `${mediaType}; charset=utf-8`, ...headers },
  });
}

export function refusal(status: number, sentence: string): Response {
  return new Response(`${sentence}\n`, {
    status,
    headers: { ...FEED_HEADERS, "content-type": "text/plain; charset=utf-8" },
  });
}
