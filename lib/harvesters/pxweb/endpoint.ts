import { unescape } from "node:querystring";
import { bareUrl } from "../shared/urls";

export type Endpoint =
  | { version: 2; root: string }
  /** `root` ends in the language. `path` is a database and folders in it, or nothing for all databases. */
  | { version: 1; root: string; language: string; path: string[] };

const LANGUAGE = "[a-z]{2}(?:-[a-z]{2})?";
/** Norway calls it v0, and Sweden has a name between the version and the language. */
const VERSION_1 = new RegExp(`^(.*?/v[01](?:/[^/]+)??/(${LANGUAGE}))(/.*)?$`, "i");
/** The pages of the older PxWeb, whose API lies beside them. */
export const PAGES = new RegExp(`^(.*?)/pxweb/(${LANGUAGE})(?:/([^/]+).*|/)?$`, "i");

export function endpointOf(address: string | URL): Endpoint {
  const { origin } = new URL(address);
  const path = bareUrl(address).slice(origin.length);
  const [, root, language, below = ""] = VERSION_1.exec(path) ?? [];
  if (root && language) return { version: 1, root: origin + root, language, path: stepsOf(below) };

  const [, site, shown, database = ""] = PAGES.exec(path) ?? [];
  if (shown)
    return { version: 1, root: `${origin}${site}/api/v1/${shown}`, language: shown, path: stepsOf(database) };
  return { version: 2, root: origin + (path.replace(/\/(?:config|tables(?:\/.*)?)$/, "") || "/api/v2") };
}

const stepsOf = (path: string): string[] =>
  path
    .split("/")
    .filter((step) => step && !/\.(?:px|aspx)$/i.test(step))
    .map(unescape);

export const urlOf = (root: string, path: string[]): string =>
  [root, ...path.map(encodeURIComponent)].join("/");
