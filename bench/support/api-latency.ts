import { api } from "@/test/support/api";
import { type Measurement, percentile, seconds } from "../measurement";

const SAMPLES = 20;

/** Times each named GET through the API's own dispatcher, from authentication to the reply's text, without a socket. */
export async function apiLatencies(
  paths: Record<string, string>,
  headers: Record<string, string>,
): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const [name, path] of Object.entries(paths)) {
    const read = async (): Promise<void> => {
      const { status } = await api(null, `GET ${path}`, undefined, headers);
      if (status !== 200) throw new Error(`${path} answered ${status}.`);
    };
    const times: number[] = [];
    for (let turn = 0; turn < SAMPLES; turn++) times.push(1000 * (await seconds(read)));
    measurements.push({
      name: `${name}, p95`,
      value: percentile(times, 0.95),
      unit: "ms",
      target: { atMost: 200 },
    });
  }
  return measurements;
}
