import ckan from "../sources/ckan";
import type { MockProtocol } from "../sources/source";
import type { Handler } from "./serve";

export type Interference = (answer: () => unknown, ...request: Parameters<Handler>) => unknown;

/** A CKAN whose replies a test can tamper with by setting `interfere`. */
export function misbehavingCkan() {
  const portal: MockProtocol & { interfere?: Interference } = {
    path: ckan.path,
    handler(catalog) {
      const answer = ckan.handler(catalog);
      return (...request) =>
        (portal.interfere ?? ((honest) => honest()))(() => answer(...request), ...request);
    },
  };
  return portal;
}

type Result = { count: number; results: Record<string, unknown>[] };

/** Lets `edit` change each page of packages. */
export function editPages(edit: (result: Result) => void): Interference {
  return async (answer) => {
    const reply = await answer();
    const body = typeof reply === "string" || reply instanceof Buffer ? JSON.parse(String(reply)) : reply;
    edit(body.result);
    return body;
  };
}
