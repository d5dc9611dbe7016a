// Makes sure that the browser tests have a Chromium.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium } from "./chromium";

if (!findChromium()) {
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  const command = canUseApt
    ? "apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell"
    : "npx playwright install chromium";
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
