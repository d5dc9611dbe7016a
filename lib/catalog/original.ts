import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { db, sql } from "@/lib/db";
import { originalHashOf } from "./fingerprint";

export interface Original {
  mediaType: string;
  text: string;
}

// Brotli's quickest setting packs a record nearly as small as deflate's, in little over half the time.
const QUICKEST = {
  chunkSize: 4000,
  params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 18 },
};

export function packOriginal(text: string): Uint8Array<ArrayBuffer> {
  return brotliCompressSync(text, QUICKEST);
}

export function unpackOriginal(packed: Uint8Array): string {
  return brotliDecompressSync(packed).toString("utf8");
}

/** The source's record behind a revision. The caller decides who may see it. */
export async function readOriginal(revisionId: number): Promise<Original | undefined> {
  const revision = await db.revision.findUnique({
    where: { id: revisionId },
    select: { original: true, originalType: true },
  });
  return revision ? { mediaType: revision.originalType, text: unpackOriginal(revision.original) } : undefined;
}

/** Whether a revision's original holds a value that a locked field kept out of its document. */
export async function hasMaskedValues(revisionId: number): Promise<boolean> {
  const [revision] = await sql.all<{ original: Uint8Array; originalHash: string }>(
    `SELECT "original", "originalHash" FROM "Revision" WHERE "id" = ?`,
    [revisionId],
  );
  return !revision || originalHashOf(unpackOriginal(revision.original), []) !== revision.originalHash;
}
