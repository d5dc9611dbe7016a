import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

// These tests start and crash their own PostgreSQL and Redis, so those programs must be installed.
export default defineConfig({
  ...base,
  root: `${import.meta.dirname}/../..`,
  test: {
    ...base.test,
    include: ["test/cluster/*.test.ts"],
    exclude: [],
    testTimeout: 300_000,
    maxWorkers: 1,
  },
});
