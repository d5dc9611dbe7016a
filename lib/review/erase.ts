import { changeDatasets, type DatasetState } from "@/lib/catalog/dataset-state";
import { derivedFrom } from "@/lib/catalog/revision-content";
import type { Transaction } from "@/lib/db";
import { packText } from "@/lib/db/packed-text";
import { fromStored, toStored } from "@/lib/messages/stored";
import { mapTexts } from "@/lib/messages/wording";
import { normaliseDataset } from "@/lib/model/dataset/normalise";

export const ERASED = "Erased by a takedown";

/** Removes from every row the words of a dataset that has been taken down. Its remote id stays. */
export async function eraseTexts(tx: Transaction, dataset: DatasetState): Promise<void> {
  const { key: datasetKey, repositoryId, remoteId } = dataset;
  const revisions = await tx.revision.findMany({ where: { datasetKey }, select: { title: true } });
  const titles = [...new Set(revisions.map(({ title }) => title))];
  await eraseMentions(tx, dataset, titles);

  await replaceRevisions(tx, dataset);
  await tx.catalogEntry.updateMany({ where: { datasetKey }, data: { slug: null } });
  await tx.jobRecord.updateMany({
    where: {
      job: { repositoryId },
      OR: [{ datasetKey }, { remoteId }, { remoteId: null, title: { in: titles } }],
    },
    data: { document: null, title: null, excerpt: null, trace: null },
  });
}

/** All revisions are deleted, and a blank one takes their place. */
async function replaceRevisions(tx: Transaction, before: DatasetState): Promise<void> {
  const { id: _id, ...latest } = await tx.revision.findUniqueOrThrow({
    where: { id: before.latestRevisionId },
  });
  const blank = normaliseDataset({ title: ERASED });
  const { id } = await tx.revision.create({
    data: {
      ...latest,
      createdAt: new Date(),
      ...derivedFrom(blank),
      document: JSON.stringify(blank),
      original: packText(ERASED),
      originalType: "text/plain",
      reason: null,
    },
    select: { id: true },
  });
  await changeDatasets(tx, [
    { before, set: { latestRevisionId: id, publishedRevisionId: null, overrides: null } },
  ]);
  await tx.revision.deleteMany({ where: { datasetKey: before.key, id: { not: id } } });
}

/** The audit log keeps who did what and when, without the dataset's words. */
async function eraseMentions(
  tx: Transaction,
  { key: datasetKey, id }: DatasetState,
  titles: string[],
): Promise<void> {
  const tables = await tx.dataTable.findMany({ where: { datasetKey }, select: { id: true, title: true } });
  const subjects = [id, ...tables.map((table) => table.id)];
  const words = [...titles, ...tables.map(({ title }) => title)].sort((a, b) => b.length - a.length);
  const erase = (text: string): string => words.reduce((rest, title) => rest.replaceAll(title, ERASED), text);

  for (const event of await tx.auditEvent.findMany({ where: { subjectId: { in: subjects } } })) {
    const summary = toStored(mapTexts(fromStored(event.summary), erase));
    await tx.auditEvent.update({ where: { id: event.id }, data: { summary, details: null } });
  }
  await tx.auditedDataset.updateMany({ where: { datasetKey }, data: { title: ERASED } });
  await tx.notification.deleteMany({
    where: { OR: subjects.map((subject) => ({ link: { contains: subject } })) },
  });
}
