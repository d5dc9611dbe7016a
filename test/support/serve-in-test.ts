import { onTestFinished } from "vitest";
import { type LoopbackServer, serve } from "./serve";

/** A loopback server that closes when the running test ends. */
export async function serveInTest(...how: Parameters<typeof serve>): Promise<LoopbackServer> {
  const server = await serve(...how);
  onTestFinished(server.close);
  return server;
}

/** Serves JSON documents by path, and 404 for the rest. A number stands for an error status. */
export function serveDocuments(documents: Record<string, unknown>): Promise<LoopbackServer> {
  return serveInTest((url, response) => {
    const entry = documents[decodeURIComponent(url.pathname)] ?? 404;
    const document = typeof entry === "function" ? entry(url) : entry;
    return typeof document === "number" ? response.writeHead(document).end() : document;
  });
}
