// Bundles the command line. Each command's code is a chunk of its own, loaded only when that command runs.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json";

/** Nearly every command needs these, and loading their hundreds of small modules would slow its start. */
const BUNDLED = ["zod", "p-limit", "stemmer", "async-mutex"];

if (process.argv.includes("--clean")) rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { main: "cli/main.ts", harvester: "lib/harvesters/public.ts" },
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  logLevel: "warning",
});
