import { db, query, type Rows } from "@/lib/db";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { findCopies, groupBySource, sourceKey } from "../copies";
import { editableRepository } from "../editable-repository";
import { settingsOf } from "../stored-settings";
import { countDatasets, readErrors, readLiveJobs, readRecentRuns } from "./read-activity";
import type { Overview } from "./read-overviews";

const iso = (time: Date | null): string | null => time?.toISOString() ?? null;

/** The only way a repository leaves the server. It names each field, so that no secret can ride along. */
export async function repositoryViews(actor: Actor, overviews: Overview[]): Promise<RepositoryView[]> {
  const ids = overviews.map(({ id }) => id);
  const [rows, datasets, runs, liveJobs, errors] = await Promise.all([
    db.repository.findMany({ where: { id: { in: ids } }, include: { organisation: true } }),
    countDatasets(ids),
    readRecentRuns(ids),
    readLiveJobs(),
    readErrors(overviews.flatMap(({ lastJobId }) => lastJobId ?? [])),
  ]);
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const copies = await readCopies(can(actor, "repository.accept") ? rows.filter(isUnderReview) : []);

  return overviews.flatMap(({ id, organisationId, organisationName, status, held, eligibleAt }) => {
    const row = rowsById.get(id);
    if (!row) return [];
    return {
      id,
      etag: editableRepository.etag(row),
      ...settingsOf(row),
      organisationId,
      organisationName,
      hasCredentials: row.credentials !== null,
      settingsVersion: row.settingsVersion,
      status,
      state: row.state as RepositoryView["state"],
      rejectionReason: row.state === "rejected" ? row.rejectionReason : null,
      datasets: datasets.get(id) ?? 0,
      held,
      copies: copies.get(id) ?? [],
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

const isUnderReview = ({ state, deletedAt }: Rows.Repository): boolean => state !== "accepted" && !deletedAt;

async function readCopies(rows: Rows.Repository[]): Promise<Map<string, RepositoryView["copies"]>> {
  const groups = rows.length > 1 ? await groupBySource(query) : undefined;
  const copies = new Map<string, RepositoryView["copies"]>();
  for (const row of rows) {
    const alike = groups?.get(sourceKey(row)) ?? (await findCopies(query, row));
    const others = alike.filter(({ id }) => id !== row.id);
    copies.set(
      row.id,
      others.map(({ id, name, organisationName }) => ({ id, name, organisationName })),
    );
  }
  return copies;
}
