import { deflateRawSync, inflateRawSync } from "node:zlib";
import { db } from "@/lib/db";

export interface Original {
  mediaType: string;
  text: string;
}

/** zlib clears its whole window and hash table on every call, so small ones suit small records. */
export function packOriginal(text: string): Uint8Array<ArrayBuffer> {
  const small = text.length < 8192;
  return deflateRawSync(text, {
    level: 1,
    windowBits: small ? 12 : 15,
    memLevel: small ? 5 : 8,
    chunkSize: 4000,
  });
}

export function unpackOriginal(packed: Uint8Array): string {
  return inflateRawSync(packed).toString("utf8");
}

/** The source's record behind a revision. The caller decides who may see it. */
export async function readOriginal(revisionId: number): Promise<Original | undefined> {
  const revision = await db.revision.findUnique({
    where: { id: revisionId },
    select: { original: true, originalType: true },
  });
  return revision ? { mediaType: revision.originalType, text: unpackOriginal(revision.original) } : undefined;
}
