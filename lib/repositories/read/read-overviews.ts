import { inSql, IS_HELD } from "@/lib/catalog/dataset-status";
import { query } from "@/lib/db";
import { type Actor, scope } from "@/lib/model/account/actor";
import { DIRECT } from "@/lib/model/dataset/direct";
import type { RepositoryStatus } from "@/lib/model/repository/repository";
import { repositoryStatus } from "./repository-status";

/** What a list filters and sorts by. */
export interface Overview {
  id: string;
  name: string;
  url: string;
  protocol: string;
  organisationId: string;
  organisationName: string;
  createdAt: Date;
  lastAttemptAt: Date | null;
  /** Null unless the scheduler will queue it. */
  eligibleAt: Date | null;
  /** Its last harvest that was not cancelled. A dry run or re-import says nothing of how it is doing. */
  lastJobId: string | null;
  /** Datasets whose withdrawal waits for an administrator. */
  held: number;
  status: RepositoryStatus;
}

/** One light row for each repository that the actor manages, or for the one with this id. */
export async function readOverviews(actor: Actor, id?: string): Promise<Overview[]> {
  const organisations = scope(actor, "repository.read").organisationId?.in;
  let owned = query
    .selectFrom("Repository")
    .select(["id", "name", "url", "protocol", "organisationId", "state", "paused"])
    .select(["createdAt", "deletedAt", "lastAttemptAt", "eligibleAt"])
    .select(({ selectFrom }) =>
      selectFrom("Job")
        .select("Job.id")
        .whereRef("repositoryId", "=", "Repository.id")
        .where("dryRun", "=", false)
        .where("reimport", "=", false)
        // Asking for a null activeKey would tempt SQLite to walk that index, and so every job, for each repository.
        .where("status", "not in", ["queued", "running", "cancelled"])
        .orderBy("queuedAt", "desc")
        .limit(1)
        .as("lastJobId"),
    )
    .where("protocol", "<>", DIRECT);
  if (organisations) owned = owned.where("organisationId", "in", organisations);
  if (id !== undefined) owned = owned.where("id", "=", id);

  const rows = await query
    .with(
      (cte) => cte("owned").materialized(),
      () => owned,
    )
    .selectFrom("owned")
    .innerJoin("Organisation", "Organisation.id", "owned.organisationId")
    .selectAll("owned")
    .select(({ selectFrom }) => [
      "Organisation.name as organisationName",
      selectFrom("Job").select("status").whereRef("activeKey", "=", "owned.id").as("liveStatus"),
      selectFrom("Job").select("status").whereRef("Job.id", "=", "owned.lastJobId").as("lastStatus"),
    ])
    .execute();
  const holds = await countHolds();
  return rows.map((row) => ({
    ...row,
    held: holds.get(row.id) ?? 0,
    eligibleAt: row.state === "accepted" && !row.paused && row.deletedAt === null ? row.eligibleAt : null,
    status: repositoryStatus({
      ...row,
      deleted: row.deletedAt !== null,
      hasHolds: holds.has(row.id),
    }),
  }));
}

async function countHolds(): Promise<Map<string, number>> {
  // Left to itself the planner groups by walking every dataset, so the few that are held are picked out first.
  const held = query.selectFrom("Dataset").select("repositoryId").where(inSql(IS_HELD));
  const rows = await query
    .with(
      (cte) => cte("held").materialized(),
      () => held,
    )
    .selectFrom("held")
    .select(({ fn }) => ["repositoryId", fn.countAll<number>().as("count")])
    .groupBy("repositoryId")
    .execute();
  return new Map(rows.map(({ repositoryId, count }) => [repositoryId, count]));
}
