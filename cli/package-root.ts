import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The same folder whether this runs from its source or from the build. */
export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve("harvest-manager/package.json"));
}
