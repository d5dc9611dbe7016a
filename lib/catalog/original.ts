import { db, sql } from "@/lib/db";
import { unpackText } from "@/lib/db/packed-text";
import { originalHashOf } from "./fingerprint";

export interface Original {
  mediaType: string;
  text: string;
}

/** The source's record behind a revision. The caller decides who may see it. */
export async function readOriginal(revisionId: number): Promise<Original | undefined> {
  const revision = await db.revision.findUnique({
    where: { id: revisionId },
    select: { original: true, originalType: true },
  });
  return revision ? { mediaType: revision.originalType, text: unpackText(revision.original) } : undefined;
}

/** Whether a revision's original holds a value that a locked field kept out of its document. */
export async function hasMaskedValues(revisionId: number): Promise<boolean> {
  const [revision] = await sql.all<{ original: Uint8Array; originalHash: string }>(
    `SELECT "original", "originalHash" FROM "Revision" WHERE "id" = ?`,
    [revisionId],
  );
  return !revision || originalHashOf(unpackText(revision.original), []) !== revision.originalHash;
}
