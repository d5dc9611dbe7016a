import { dialect, sql, type SqlParameter } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { Dashboard, DayTally, Tally } from "@/lib/model/history";
import type { JobFilter, JobStatus } from "@/lib/model/job";

export const DAY_MS = 86_400_000;
const MOST_FAILING = 5;

/** Whole days in UTC, counted from 1970, both included. */
export interface Period {
  first: number;
  last: number;
}

interface Group {
  day: number;
  status: JobStatus;
  runs: number;
  added: number;
  updated: number;
  withdrawn: number;
  timed: number;
  totalMs: number | null;
}

export const toDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The same runs as `listJobs` gives for this filter, so that each figure can link to its rows. */
function matching(actor: Actor, filter: JobFilter, { first, last }: Period): [string, SqlParameter[]] {
  const conditions: [string, SqlParameter | undefined][] = [
    [`"queuedAt" >= ?`, new Date(first * DAY_MS)],
    [`"queuedAt" < ?`, new Date((last + 1) * DAY_MS)],
    [
      `"repositoryId" IN (SELECT "id" FROM "Repository" WHERE "organisationId" IN (?))`,
      actor.role === "admin" ? undefined : actor.organisationIds,
    ],
    [`"repositoryId" = ?`, filter.repositoryId],
    [`"protocol" = ?`, filter.protocol],
    [`"status" IN (?)`, filter.status ? [filter.status] : filter.live ? ["queued", "running"] : undefined],
    [`NOT "dryRun" AND "${filter.with}" > ?`, filter.with && 0],
  ];
  const used = conditions.filter(
    (condition): condition is [string, SqlParameter] => condition[1] !== undefined,
  );
  return [used.map(([text]) => text).join(" AND "), used.map(([, value]) => value)];
}

export async function tallyRuns(
  actor: Actor,
  filter: JobFilter,
  period: Period,
): Promise<{ totals: Tally; days: DayTally[] }> {
  const [where, parameters] = matching(actor, filter, period);
  const real = (count: string): string => `sum(CASE WHEN "dryRun" THEN 0 ELSE "${count}" END) AS "${count}"`;
  const groups = await sql.all<Group>(
    `SELECT ${dialect().dayOf(`"queuedAt"`)} AS "day", "status", count(*) AS "runs", ${real("added")}, ${real("updated")},
            ${real("withdrawn")}, count("durationMs") AS "timed", sum("durationMs") AS "totalMs"
     FROM "Job" WHERE ${where} GROUP BY 1, 2`,
    parameters,
  );

  const byDay = Array.from({ length: period.last - period.first + 1 }, (): Group[] => []);
  for (const group of groups) byDay[group.day - period.first]?.push(group);
  return {
    totals: tally(groups),
    days: byDay.map((ofDay, index) => ({ day: toDay(period.first + index), ...tally(ofDay) })),
  };
}

function tally(groups: Group[]): Tally {
  const sum = (field: Exclude<keyof Group, "status">): number =>
    groups.reduce((total, group) => total + (group[field] ?? 0), 0);
  const runs = { queued: 0, running: 0, succeeded: 0, partial: 0, failed: 0, cancelled: 0 };
  for (const group of groups) runs[group.status] += group.runs;
  const averageMs = sum("timed") ? Math.round(sum("totalMs") / sum("timed")) : null;
  return { runs, added: sum("added"), updated: sum("updated"), withdrawn: sum("withdrawn"), averageMs };
}

export function mostFailing(actor: Actor, filter: JobFilter, period: Period): Promise<Dashboard["failing"]> {
  const [where, parameters] = matching(actor, filter, period);
  const runs = (status: string): string =>
    `sum(CASE WHEN "status" = '${status}' THEN 1 ELSE 0 END) AS "${status}"`;
  return sql.all(
    `SELECT s."id", s."name", worst."failed", worst."partial"
     FROM (SELECT "repositoryId", ${runs("failed")}, ${runs("partial")} FROM "Job"
           WHERE "status" IN ('failed', 'partial') AND ${where} GROUP BY "repositoryId") worst
     JOIN "Repository" s ON s."id" = worst."repositoryId"
     ORDER BY worst."failed" + worst."partial" DESC, worst."failed" DESC, s."id" LIMIT ${MOST_FAILING}`,
    parameters,
  );
}
