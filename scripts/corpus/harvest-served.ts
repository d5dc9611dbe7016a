import type { Harvester } from "@/lib/harvesters/harvester";
import { readSource } from "@/test/support/read-source";
import { type Handler, serve } from "@/test/support/serve";

export type Harvested = Awaited<ReturnType<typeof readSource>> & { url: string; requests: URL[] };

/** Harvests `path` from a loopback server that lasts for this one harvest. */
export async function harvestServed(
  harvester: Harvester,
  handler: Handler,
  { path = "", options = {} } = {},
): Promise<Harvested> {
  const server = await serve(handler);
  const url = server.url + path;
  const read = await readSource(harvester, url, { options }).finally(server.close);
  return { ...read, url, requests: server.requests };
}
