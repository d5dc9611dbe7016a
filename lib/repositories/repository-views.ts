import { db } from "@/lib/db";
import type { RepositoryView } from "@/lib/model/repository";
import { countDatasets, readErrors, readLiveJobs, readRecentRuns } from "./read-activity";
import type { Overview } from "./read-overviews";
import { settingsOf } from "./stored-settings";

const iso = (time: Date | number | null): string | null =>
  time === null ? null : new Date(time).toISOString();

/** The only way a repository leaves the server. It names each field, so that no secret can ride along. */
export async function repositoryViews(overviews: Overview[]): Promise<RepositoryView[]> {
  const ids = overviews.map(({ id }) => id);
  const [rows, datasets, runs, liveJobs, errors] = await Promise.all([
    db.repository.findMany({ where: { id: { in: ids } } }),
    countDatasets(ids),
    readRecentRuns(ids),
    readLiveJobs(),
    readErrors(overviews.flatMap(({ lastJobId }) => lastJobId ?? [])),
  ]);
  const rowsById = new Map(rows.map((row) => [row.id, row]));

  return overviews.flatMap(({ id, organisationId, organisationName, status, eligibleAt }) => {
    const row = rowsById.get(id);
    if (!row) return [];
    return {
      id,
      ...settingsOf(row),
      organisationId,
      organisationName,
      hasCredentials: row.credentials !== null,
      settingsVersion: row.settingsVersion,
      status,
      state: row.state as RepositoryView["state"],
      rejectionReason: row.state === "rejected" ? row.rejectionReason : null,
      datasets: datasets.get(id) ?? 0,
      failures: row.failures,
      lastError: errors.get(id) ?? null,
      liveJob: liveJobs.get(id) ?? null,
      recentRuns: runs.get(id) ?? [],
      lastAttemptAt: iso(row.lastAttemptAt),
      lastSuccessAt: iso(row.lastSuccessAt),
      eligibleAt: iso(eligibleAt),
      createdAt: row.createdAt.toISOString(),
      deletedAt: iso(row.deletedAt),
      datasetsFate: row.datasetsFate as RepositoryView["datasetsFate"],
    };
  });
}
