import { sql, type SqlParameter } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { DatasetStatus } from "@/lib/model/dataset";
import { QUALITY_CHECKS } from "@/lib/model/quality";
import type { DatasetFilter, Waiting } from "@/lib/model/review";

const LIVE = `d."withdrawnAt" IS NULL AND d."takenDownAt" IS NULL`;

export const WAITING: Record<Waiting, string> = {
  new: `d."pendingAt" IS NOT NULL AND d."publishedRevisionId" IS NULL AND ${LIVE}`,
  changed: `d."pendingAt" IS NOT NULL AND d."publishedRevisionId" IS NOT NULL AND ${LIVE}`,
  held: `d."heldAt" IS NOT NULL AND ${LIVE}`,
};

const STATUS: Record<DatasetStatus, string> = {
  pending: WAITING.new,
  published: `d."publishedRevisionId" IS NOT NULL AND ${LIVE}`,
  rejected: `d."pendingAt" IS NULL AND d."publishedRevisionId" IS NULL AND ${LIVE}`,
  withdrawn: `NOT (${LIVE})`,
};

export type Condition = [text: string, ...parameters: SqlParameter[]];

/** FROM and WHERE for the datasets, named `d`, that an actor may see and a filter matches. */
export function selectDatasets(
  actor: Actor,
  { repositoryId, jobId, waiting, status, gap, q }: DatasetFilter,
  more: Condition[] = [],
): { from: string; parameters: SqlParameter[]; readsRevisions: boolean } {
  const conditions = [...more];
  if (actor.role !== "admin") {
    conditions.push([
      `d."repositoryId" IN (SELECT "id" FROM "Repository" WHERE "organisationId" IN (?))`,
      actor.organisationIds,
    ]);
  }
  if (repositoryId) conditions.push([`d."repositoryId" = ?`, repositoryId]);
  if (waiting) conditions.push([WAITING[waiting]]);
  if (status) conditions.push([STATUS[status]]);
  if (jobId) conditions.push([`r."jobId" = ?`, jobId]);
  if (gap)
    conditions.push([
      `r."quality" & ? = 0 AND ${LIVE}`,
      QUALITY_CHECKS.find((check) => check.id === gap)?.bit ?? 0,
    ]);
  if (q)
    conditions.push([`lower(r."title") LIKE lower(?) ESCAPE '!'`, `%${q.trim().replace(/[!%_]/g, "!$&")}%`]);

  // Revisions are wide, so they are joined only when the filter reads them.
  const join = jobId || gap || q ? `JOIN "Revision" r ON r."id" = d."latestRevisionId"` : "";
  const where = conditions.map(([text]) => text).join(" AND ") || "1 = 1";
  return {
    from: `FROM "Dataset" d ${join} WHERE ${where}`,
    parameters: conditions.flatMap(([, ...values]) => values),
    readsRevisions: join !== "",
  };
}

export async function matchingKeys(
  actor: Actor,
  filter: DatasetFilter,
  more?: Condition[],
): Promise<number[]> {
  const { from, parameters } = selectDatasets(actor, filter, more);
  const rows = await sql.all<{ key: number }>(`SELECT d."key" ${from}`, parameters);
  return rows.map((row) => row.key).sort((a, b) => a - b);
}
