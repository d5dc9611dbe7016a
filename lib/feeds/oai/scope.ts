import { isEverything } from "@/lib/search/filter/tree";
import { type Contents, currentContents, entryWith, type Listed, liveEntries } from "../listing";
import { scopeInPath } from "../parameters";

/** The part of the catalog that one base URL serves. */
export interface Scope extends Contents {
  baseUrl: string;
  /** Undefined for the whole catalog. */
  matches?: readonly Listed[];
  /** To its harvesters, a dataset that does not pass the filters is as good as deleted. */
  shows(entry: Listed): boolean;
}

export async function scopeAt(url: URL): Promise<Scope> {
  const { baseUrl, filter } = scopeInPath(url, "/oai");
  const contents = await currentContents();
  const matches = isEverything(filter) ? undefined : await liveEntries(contents, filter);
  return {
    ...contents,
    baseUrl,
    matches,
    shows: ({ live, id }) => live && (!matches || entryWith(matches, id) !== undefined),
  };
}
