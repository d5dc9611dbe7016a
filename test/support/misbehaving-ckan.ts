import ckan from "../sources/ckan";
import { type Interference, tamperable } from "../sources/tamperable";

export const misbehavingCkan = () => tamperable(ckan);

type Result = { count: number; results: Record<string, unknown>[] };

/** Lets `edit` change each page of packages. None can then be asked for alone, which would show it unchanged. */
export function editPages(edit: (result: Result) => void, { alsoIds = false } = {}): Interference {
  return async (answer, url, response) => {
    if (url.searchParams.has("fl") && !alsoIds) return answer();
    const body = (await answer()) as { result?: Result };
    if (!body.result?.results) return response.writeHead(404).end();
    edit(body.result);
    return body;
  };
}
