import { db } from "@/lib/db";
import { remove, removeTableFiles } from "./disk";
import { uploadFile } from "./layout";

/** For a takedown: deletes a dataset's tables and uploads with their files, at once. */
export async function eraseTables(datasetKey: number): Promise<void> {
  const dataset = await db.dataset.findUnique({
    where: { key: datasetKey },
    select: { id: true, tables: { select: { id: true } } },
  });
  if (!dataset) return;
  const uploads = await db.upload.findMany({ where: { datasetId: dataset.id } });

  await db.dataTable.deleteMany({ where: { datasetKey } });
  await db.upload.deleteMany({ where: { datasetId: dataset.id } });
  await removeTableFiles(dataset.tables.map(({ id }) => id));
  for (const { id } of uploads) await remove(uploadFile(id));
}
