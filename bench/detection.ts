import { allHarvesters } from "@/lib/harvesters/registry";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { detectProtocol } from "@/lib/repositories/detection/detect-protocol";
import { startSource } from "@/test/sources/source";
import type { Measurement } from "./measurement";

const LATENCY_MS = 200;
const PASTED = { "home page": "/", "dataset's page": "/dataset/parks", "deep link": "/apps/maps/viewer" };

/** The slowest protocol to be found on a distant host. */
export async function run(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const [name, path] of Object.entries(PASTED)) {
    const times: { protocol: string; ms: number; requests: number }[] = [];
    for (const { info } of await allHarvesters()) {
      const source = await startSource(info.id, { count: 50, latencyMs: LATENCY_MS });
      const start = performance.now();
      await detectProtocol(COMMAND_LINE, { url: source.origin + path });
      times.push({ protocol: info.id, ms: performance.now() - start, requests: source.requests.length });
      await source.close();
    }
    const { protocol, ms, requests } = times.reduce((a, b) => (a.ms > b.ms ? a : b));
    const note = `${protocol}, ${requests} requests`;
    measurements.push({ name: `from a ${name}`, value: ms, unit: "ms", target: { atMost: 3000 }, note });
  }
  return measurements;
}
