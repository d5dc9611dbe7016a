import { inSql, IS_LIVE } from "@/lib/catalog/dataset-status";
import type { OriginalReader } from "@/lib/catalog/sameness/compare-revision";
import { query } from "@/lib/db";
import { unpackText } from "@/lib/db/packed-text";
import type { Entry, Harvester, Source } from "@/lib/harvesters/harvester";
import { message } from "@/lib/messages/message";
import { wordsOf } from "@/lib/model/errors";
import { importEntry, JSON_FORMAT } from "./listing/import-entry";

const PAGE_SIZE = 250;

export interface StoredOriginal {
  remoteId: string;
  mediaType: string;
  text: string;
}

/** The latest original of each dataset that a repository still has, a page at a time. */
export async function* storedOriginals(repositoryId: string, after = ""): AsyncGenerator<StoredOriginal[]> {
  for (;;) {
    const rows = await query
      .selectFrom("Dataset")
      .innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId")
      .select(["remoteId", "originalType", "original"])
      .where("repositoryId", "=", repositoryId)
      .where("remoteId", ">", after)
      .where(inSql(IS_LIVE))
      .orderBy("remoteId")
      .limit(PAGE_SIZE)
      .execute();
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

function entryOf(harvester: Harvester, remoteId: string, original: string): Entry<unknown> {
  try {
    return { remoteId, raw: (harvester.format ?? JSON_FORMAT).read(original) };
  } catch (error) {
    return { remoteId, error: message("harvest.record.otherFormat", { cause: wordsOf(error) }) };
  }
}

export function originalReader(harvester: Harvester, source: Source<unknown>): OriginalReader {
  return {
    noise: harvester.noise ?? [],
    remap(original, remoteId) {
      const item = importEntry(harvester, source, entryOf(harvester, remoteId, original));
      return item.kind === "dataset" ? item.document : undefined;
    },
    asInFormat1(original) {
      const entry = harvester.asInFormat1 && entryOf(harvester, "", original);
      if (!entry || !("raw" in entry)) return original;
      return (harvester.format ?? JSON_FORMAT).write(harvester.asInFormat1?.(entry.raw));
    },
  };
}

/** The same harvester, gathering from our own copies. A re-import is then a run like any other. */
export function fromStoredOriginals(harvester: Harvester, repositoryId: string): Harvester {
  return {
    ...harvester,
    async *gather({ cursor }) {
      for await (const page of storedOriginals(repositoryId, typeof cursor === "string" ? cursor : "")) {
        yield {
          entries: page.map(({ remoteId, text }) => entryOf(harvester, remoteId, text)),
          placeOf: () => message("harvest.place.storedOriginals"),
          cursor: page.at(-1)?.remoteId,
        };
      }
      return { coverage: "changes" };
    },
  };
}
