import type { Models } from "@/lib/db";

/** A text, such as an upload's id, that a dataset has had in one of its revisions. */
export interface Mention {
  datasetId: string;
  text: string;
}

/** Those that are neither public nor waiting. A rejected latest revision waits, since that can be overturned. */
export async function pastMentions(
  models: Models,
  mentions: Mention[],
): Promise<(Mention & { datasetKey: number })[]> {
  const document = { select: { document: true } };
  const datasets = await models.dataset.findMany({
    where: { id: { in: mentions.map(({ datasetId }) => datasetId) } },
    select: { id: true, key: true, overrides: true, latest: document, published: document },
  });
  const byId = new Map(datasets.map((dataset) => [dataset.id, dataset]));
  return mentions.flatMap((mention) => {
    const dataset = byId.get(mention.datasetId);
    if (!dataset) return [];
    const present = [dataset.overrides, dataset.latest.document, dataset.published?.document];
    return present.some((json) => json?.includes(mention.text))
      ? []
      : { ...mention, datasetKey: dataset.key };
  });
}

/** Whether undoing an approval would publish it again. */
export async function undoWouldRestore(models: Models, { datasetId, text }: Mention): Promise<boolean> {
  const approved = await models.revision.findMany({
    where: { dataset: { id: datasetId }, verdict: "approved" },
    select: { document: true, decidedAt: true },
    orderBy: { id: "asc" },
  });
  // A decision is known by its time, and can be undone for as long as retention leaves its row.
  const replacedAt = approved.flatMap(({ decidedAt }, index) =>
    decidedAt && approved[index - 1]?.document.includes(text) ? decidedAt : [],
  );
  return (
    replacedAt.length > 0 && (await models.decision.count({ where: { createdAt: { in: replacedAt } } })) > 0
  );
}
