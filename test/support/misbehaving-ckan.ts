import ckan from "../sources/ckan";
import { type Interference, tamperable } from "../sources/tamperable";

export const misbehavingCkan = () => tamperable(ckan);

type Result = { count: number; results: Record<string, unknown>[] };

/** Lets `edit` change each page of packages. */
export function editPages(edit: (result: Result) => void): Interference {
  return async (answer) => {
    const body = (await answer()) as { result: Result };
    edit(body.result);
    return body;
  };
}
