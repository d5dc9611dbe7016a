// Tests run the built command line and portal, so a build older than its sources is made again.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = ["app", "cli", "components", "demo", "lib", "prisma", "public"];
const FILES = [
  "instrumentation.ts",
  "next.config.ts",
  "package-lock.json",
  "package.json",
  "postcss.config.js",
  "proxy.ts",
  "scripts/build-cli.ts",
];

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const builtAt = Math.min(changedAt(".next/BUILD_ID"), changedAt("dist/cli/main.js"));

const sources = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
);
if (
  [...FILES, ...sources].some(
    (path) => /\.\w+$/.test(path) && !path.endsWith(".test.ts") && changedAt(path) > builtAt,
  )
) {
  execSync("npm run build", { stdio: "inherit" });
}
