import { sql } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { DIRECT } from "@/lib/model/direct";
import type { RepositoryStatus } from "@/lib/model/repository";
import { repositoryStatus } from "./repository-status";

/** What a list filters and sorts by. Times are epoch milliseconds. */
export interface Overview {
  id: string;
  name: string;
  url: string;
  protocol: string;
  organisationId: string;
  organisationName: string;
  createdAt: number;
  lastAttemptAt: number | null;
  /** Null unless the scheduler will queue it. */
  eligibleAt: number | null;
  /** Its last real run that was not cancelled. */
  lastJobId: string | null;
  status: RepositoryStatus;
}

interface Row extends Omit<Overview, "status"> {
  state: string;
  paused: number;
  deletedAt: number | null;
  liveStatus: string | null;
  lastStatus: string | null;
}

/** One light row for each repository that the actor manages, or for the one with this id. */
export async function readOverviews(actor: Actor, id?: string): Promise<Overview[]> {
  const isAdmin = actor.role === "admin";
  // Asking for a null activeKey would tempt SQLite to walk that index, and so every job, for each repository.
  const rows = await sql.all<Row>(
    `WITH owned AS MATERIALIZED (
       SELECT r."id", r."name", r."url", r."protocol", r."organisationId", r."state", r."paused",
              r."createdAt", r."deletedAt", r."lastAttemptAt", r."eligibleAt",
              (SELECT j."id" FROM "Job" j
                WHERE j."repositoryId" = r."id" AND NOT j."dryRun"
                  AND j."status" NOT IN ('queued', 'running', 'cancelled')
                ORDER BY j."queuedAt" DESC LIMIT 1) AS "lastJobId"
         FROM "Repository" r
        WHERE r."protocol" <> '${DIRECT}'
          ${isAdmin ? "" : `AND r."organisationId" IN (?)`}
          ${id === undefined ? "" : `AND r."id" = ?`})
     SELECT owned.*, o."name" AS "organisationName",
            (SELECT "status" FROM "Job" WHERE "activeKey" = owned."id") AS "liveStatus",
            (SELECT "status" FROM "Job" WHERE "id" = owned."lastJobId") AS "lastStatus"
       FROM owned JOIN "Organisation" o ON o."id" = owned."organisationId"`,
    [...(isAdmin ? [] : [actor.organisationIds]), ...(id === undefined ? [] : [id])],
  );
  return rows.map((row) => ({
    ...row,
    eligibleAt: row.state === "accepted" && !row.paused && row.deletedAt === null ? row.eligibleAt : null,
    status: repositoryStatus({ ...row, paused: row.paused === 1, deleted: row.deletedAt !== null }),
  }));
}
