import type { HttpClient } from "../../http/types";
import { SourceError } from "../../model/errors";

/** What the status page says of how far the list of datasets can be trusted. It is in English on every server. */
export interface Status {
  startedAt: string;
  /** It goes over its datasets every quarter of an hour or so. */
  isLoading: boolean;
  /** The datasets that it could not load. Absent until it has tried them all once. */
  failed?: string[];
}

/** Nothing, where the page is hidden or broken. */
export async function readStatus(http: HttpClient, root: string): Promise<Status | undefined> {
  try {
    const page = (await http.get(`${root}/status.html`, { retries: 0 })).text();
    const startedAt = /Startup was at(.*)/.exec(page)?.[1];
    const [hasTriedAll, names = ""] =
      /n Datasets Failed To Load .* = (?:0|\d+\s([^(]*)\(end\))/.exec(page) ?? [];
    if (!startedAt) return undefined;
    return {
      startedAt,
      isLoading: page.includes("and is still running"),
      failed: hasTriedAll ? names.split(/[\s,]+/).filter(Boolean) : undefined,
    };
  } catch (error) {
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}

export const isStarting = (status: Status | undefined): boolean => !!status?.isLoading && !status.failed;
