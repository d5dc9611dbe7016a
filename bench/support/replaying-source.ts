import { startSource, type MockOptions, type MockProtocol, type MockSource } from "@/test/sources/source";

/** A mock that builds each reply once, so that after a first pass the source costs next to nothing. */
export async function replayingSource(protocol: string, options: MockOptions): Promise<MockSource> {
  const mock = (await import(`../../test/sources/${protocol}.ts`)) as { default: MockProtocol };
  const replies = new Map<string, { body: Buffer; type: string }>();

  const replaying: MockProtocol = {
    path: mock.default.path,
    handler(catalog) {
      const answer = mock.default.handler(catalog);
      return async (url, response, request) => {
        let reply = replies.get(url.href);
        if (!reply) {
          const body = await answer(url, response, request);
          if (body === undefined || body === response || response.statusCode !== 200) return body;
          const isJson = typeof body !== "string" && !(body instanceof Uint8Array);
          const type = String(
            response.getHeader("content-type") ?? (isJson ? "application/json" : "text/plain"),
          );
          replies.set(
            url.href,
            (reply = { body: Buffer.from(isJson ? JSON.stringify(body) : (body as string)), type }),
          );
        }
        return response.setHeader("content-type", reply.type).end(reply.body);
      };
    },
  };
  return startSource(replaying, options);
}
