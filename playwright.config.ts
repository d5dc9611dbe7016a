import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/start-portal.ts",
  outputDir: process.env.E2E_OUTPUT ?? "test-results",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: true,
  // CI runs these beside the servers' tests on two cores. One that needs a second try is listed as flaky.
  retries: process.env.CI ? 2 : 0,
  reporter: "list",
  use: {
    baseURL: process.env.E2E_URL,
    trace: process.env.CI ? "off" : "retain-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});
