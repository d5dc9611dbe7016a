import { once } from "node:events";
import { type ClientRequest, get, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";

/** Requests from one loopback address, each on a connection of its own. */
export function visitorAt(localAddress: string, headers: Record<string, string> = {}) {
  const requests: ClientRequest[] = [];
  /** Resolves at the reply's headers, and reads nothing more. */
  async function open(url: string): Promise<IncomingMessage> {
    const request = get(url, { localAddress, headers, agent: false }).on("error", () => {});
    requests.push(request);
    const [reply] = (await once(request, "response")) as [IncomingMessage];
    return reply.on("error", () => {});
  }
  return {
    open,
    async read(url: string) {
      const reply = await open(url);
      return { status: reply.statusCode, headers: reply.headers, text: await text(reply) };
    },
    leave(): void {
      for (const request of requests) request.destroy();
    },
  };
}
