import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell draws no browser around each page, so it needs far less of the processor.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** A Chromium on PATH. Without one, Playwright uses the build that it installed. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path),
  );
}
