import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

/** Tests against real third-party servers and clients, which install.sh provides. */
export default defineConfig({
  ...base,
  root: `${import.meta.dirname}/../..`,
  test: {
    ...base.test,
    include: ["test/interop/*.test.ts"],
    exclude: [],
    maxWorkers: 1,
    hookTimeout: 120_000,
  },
});
