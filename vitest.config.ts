import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const FOLDERS = ["cli", "components", "demo", "lib", "test"];

/** A run on PostgreSQL repeats only the tests that use a database. */
function testFiles(): string[] {
  const all = FOLDERS.flatMap((folder) =>
    readdirSync(`${import.meta.dirname}/${folder}`, { recursive: true, encoding: "utf8" }).map(
      (path) => `${folder}/${path}`,
    ),
  ).filter((path) => path.endsWith(".test.ts"));
  return process.env.TEST_DATABASE_URL
    ? all.filter((path) => readFileSync(path, "utf8").includes("useDatabase"))
    : all;
}

export default defineConfig({
  resolve: {
    alias: {
      "@": import.meta.dirname,
      "server-only": `${import.meta.dirname}/node_modules/server-only/empty.js`,
    },
  },
  test: {
    include: testFiles(),
    exclude: ["test/{cluster,interop}/**"],
    setupFiles: ["test/support/environment.ts"],
    testTimeout: 120_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
});
