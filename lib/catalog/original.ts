import { db, query } from "@/lib/db";
import { originalHashOf } from "./fingerprint";
import { readTexts } from "./revision-content";
import type { Original } from "./sameness/originals";

export type { Original };

/** The source's record behind a revision. The caller decides who may see it. */
export async function readOriginal(id: number): Promise<Original | undefined> {
  const revision = await db.revision.findUnique({ where: { id }, select: { originalType: true } });
  const text = (await readTexts(query, "original", [id])).get(id);
  return revision && text !== undefined ? { mediaType: revision.originalType, text } : undefined;
}

/** Whether a revision's original holds a value that a locked field kept out of its document. */
export async function hasMaskedValues(id: number): Promise<boolean> {
  const revision = await db.revision.findUnique({
    where: { id },
    select: { masked: true, originalHash: true },
  });
  if (!revision) return true;
  // Format 1 tells only by the names of masked fields, which it mixed into the original's hash.
  return (
    revision.masked ?? originalHashOf((await readOriginal(id))?.text ?? "", []) !== revision.originalHash
  );
}
