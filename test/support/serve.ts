import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";

export type Handler = (url: URL, response: ServerResponse, request: IncomingMessage) => unknown;

export interface LoopbackServer {
  url: string;
  /** Every request so far, oldest first. */
  requests: URL[];
  close(): Promise<void>;
}

/**
 * Starts a real HTTP server on loopback. A returned string or Buffer is sent as it is and any other
 * value as JSON. A handler that returns nothing, or the response, answers by itself (or never).
 */
export async function serve(handler: Handler, tls?: { key: string; cert: string }): Promise<LoopbackServer> {
  const requests: URL[] = [];
  const scheme = tls ? "https" : "http";
  const server = tls ? createSecureServer(tls) : createServer();
  server.on("request", async (request: IncomingMessage, response: ServerResponse) => {
    const url = new URL(request.url ?? "/", `${scheme}://${request.headers.host}`);
    requests.push(url);
    const body = await handler(url, response, request);
    if (body === undefined || body === response) return;
    if (typeof body === "string" || body instanceof Uint8Array) return void response.end(body);
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
