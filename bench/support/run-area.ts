// One area of the benchmark, on the empty database that the environment names.
import { migrate } from "@/lib/db/migrate";
import type { Measurement } from "../measurement";

const [area, scale] = process.argv.slice(2);
await migrate();
const { run } = (await import(`../${area}.ts`)) as { run: (scale: number) => Promise<Measurement[]> };
process.send?.(await run(Number(scale)), () => process.exit());
