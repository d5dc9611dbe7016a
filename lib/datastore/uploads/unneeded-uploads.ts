import { lockDatasets } from "@/lib/catalog/dataset-state";
import { pastMentions, undoWouldRestore, type Mention } from "@/lib/catalog/mentions";
import { db, transaction, type Models } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";

/** For a form that is still open, and for the downloads and imports that have begun. */
const SPARED_MS = 24 * 3_600_000;

/** Deletes the rows of the uploads that no dataset took, or that their dataset has replaced for good. */
export async function dropUnneededUploads(now: Date): Promise<void> {
  const before = new Date(now.getTime() - SPARED_MS);
  await db.upload.deleteMany({ where: { datasetId: null, createdAt: { lt: before } } });

  const uploads = await db.upload.findMany({ select: { id: true, datasetId: true } });
  const mentions = uploads.flatMap(({ id, datasetId }) => (datasetId ? { datasetId, text: id } : []));
  for (const batch of chunks(mentions)) {
    for (const past of await pastMentions(db, batch)) {
      if (await isStillNeeded(db, past, before)) continue;
      await transaction(async (tx) => {
        // A new revision or an undo may have named it again.
        await lockDatasets(tx, [past.datasetKey]);
        const isPast = (await pastMentions(tx, [past])).length > 0;
        if (isPast && !(await isStillNeeded(tx, past, before)))
          await tx.upload.deleteMany({ where: { id: past.text } });
      });
    }
  }
}

async function isStillNeeded(models: Models, mention: Mention, before: Date): Promise<boolean> {
  const dataset = { id: mention.datasetId };
  const lately = { gte: before };
  return (
    (await undoWouldRestore(models, mention)) ||
    (await models.revision.count({
      where: { dataset, OR: [{ createdAt: lately }, { decidedAt: lately }] },
    })) > 0 ||
    (await models.dataTable.count({ where: { dataset, url: { contains: mention.text } } })) > 0
  );
}
