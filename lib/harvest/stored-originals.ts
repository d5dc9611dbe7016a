import { unpackText } from "@/lib/db/packed-text";
import { sql } from "@/lib/db";
import type { Entry, Harvester } from "@/lib/harvesters/harvester";
import { messageOf } from "@/lib/model/errors";
import { JSON_FORMAT } from "./listing/import-entry";

const PAGE_SIZE = 250;

export interface StoredOriginal {
  remoteId: string;
  mediaType: string;
  text: string;
}

/** The latest original of each dataset that a repository still has, a page at a time. */
export async function* storedOriginals(repositoryId: string, after = ""): AsyncGenerator<StoredOriginal[]> {
  for (;;) {
    const rows = await sql.all<{ remoteId: string; originalType: string; original: Uint8Array }>(
      `SELECT d."remoteId", r."originalType", r."original"
       FROM "Dataset" d JOIN "Revision" r ON r."id" = d."latestRevisionId"
       WHERE d."repositoryId" = ? AND d."remoteId" > ? AND d."withdrawnAt" IS NULL AND d."takenDownAt" IS NULL
       ORDER BY d."remoteId" LIMIT ?`,
      [repositoryId, after, PAGE_SIZE],
    );
    const last = rows.at(-1);
    if (!last) return;
    yield rows.map((row) => ({
      remoteId: row.remoteId,
      mediaType: row.originalType,
      text: unpackText(row.original),
    }));
    after = last.remoteId;
  }
}

export function entryOf(harvester: Harvester, remoteId: string, original: string): Entry<unknown> {
  try {
    return { remoteId, raw: (harvester.format ?? JSON_FORMAT).read(original) };
  } catch (error) {
    return { remoteId, error: `The stored original is not in this protocol's format: ${messageOf(error)}` };
  }
}

/** The same harvester, gathering from our own copies. A re-import is then a run like any other. */
export function fromStoredOriginals(harvester: Harvester, repositoryId: string): Harvester {
  return {
    ...harvester,
    async *gather({ cursor }) {
      for await (const page of storedOriginals(repositoryId, typeof cursor === "string" ? cursor : "")) {
        yield {
          entries: page.map(({ remoteId, text }) => entryOf(harvester, remoteId, text)),
          cursor: page.at(-1)?.remoteId,
        };
      }
      return { coverage: "changes" };
    },
  };
}
