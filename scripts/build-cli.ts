// Bundles the command line. Each command's code is a chunk of its own, loaded only when that command runs.
import { rmSync } from "node:fs";
import { build } from "esbuild";

if (process.argv.includes("--clean")) rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    main: "cli/main.ts",
    harvester: "lib/harvesters/public.ts",
  },
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Loading hundreds of small modules would be most of a command's time. These cannot be bundled.
  external: ["next", "better-sqlite3", "@duckdb/node-api", "bullmq"],
  banner: {
    js: `import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);`,
  },
  logLevel: "warning",
});
