import type { Models, Rows } from "@/lib/db";

const CHANGED_SOMETHING = (["added", "updated", "withdrawn", "held"] as const).map((count) => ({
  [count]: { gt: 0 },
}));

/** Why a job cannot be undone, or nothing if it can. Runs are undone newest first. */
export async function whyNoUndo(models: Models, job: Rows.Job): Promise<string | undefined> {
  if (job.undoneAt) return "That run has already been undone.";
  if (job.prunedAt) return "That run is too old: its list of records is no longer kept.";
  if (await models.job.count({ where: { activeKey: job.repositoryId } })) {
    return "The repository has a run under way, so cancel it or let it end first.";
  }
  if (await models.repository.count({ where: { id: job.repositoryId, deletedAt: { not: null } } })) {
    return "The repository is deleted, so restore it first.";
  }
  if (job.dryRun || job.added + job.updated + job.withdrawn + job.held === 0)
    return "That run changed nothing.";

  const later = await models.job.count({
    where: {
      repositoryId: job.repositoryId,
      queuedAt: { gt: job.queuedAt },
      dryRun: false,
      undoneAt: null,
      OR: CHANGED_SOMETHING,
    },
  });
  return later ? "A later run has changed this repository's datasets, so undo that one first." : undefined;
}
