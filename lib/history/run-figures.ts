import { expressionBuilder } from "kysely";
import { query, type Tables } from "@/lib/db";
import { epochDay } from "@/lib/db/expressions";
import { type Actor, scope } from "@/lib/model/account/actor";
import type { Dashboard, DayTotals, RunTotals } from "@/lib/model/job/history";
import type { JobFilter, JobStatus } from "@/lib/model/job/job";

export const DAY_MS = 86_400_000;
const MOST_FAILING = 5;

const eb = expressionBuilder<Tables, "Job">();
/** What a run reports has happened to the catalog, and still holds. */
const TOOK_EFFECT = eb("dryRun", "=", false).and("undoneAt", "is", null);

/** Whole days in UTC, counted from 1970, both included. */
export interface Period {
  first: number;
  last: number;
}

interface Group {
  day: number;
  status: JobStatus;
  runs: number;
  added: number | null;
  updated: number | null;
  withdrawn: number | null;
  timed: number;
  totalMs: number | null;
}

export const toDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The same runs as `listJobs` gives for this filter, so that each figure can link to its rows. */
function matching(actor: Actor, filter: JobFilter, { first, last }: Period) {
  const organisations = scope(actor, "repository.read").organisationId?.in;
  let runs = query
    .selectFrom("Job")
    .where("queuedAt", ">=", new Date(first * DAY_MS))
    .where("queuedAt", "<", new Date((last + 1) * DAY_MS));
  if (organisations) {
    const owned = query.selectFrom("Repository").select("id").where("organisationId", "in", organisations);
    runs = runs.where("repositoryId", "in", owned);
  }
  if (filter.repositoryId) runs = runs.where("repositoryId", "=", filter.repositoryId);
  if (filter.protocol) runs = runs.where("protocol", "=", filter.protocol);
  if (filter.status) runs = runs.where("status", "=", filter.status);
  else if (filter.live) runs = runs.where("status", "in", ["queued", "running"]);
  if (filter.with) runs = runs.where(TOOK_EFFECT).where(filter.with, ">", 0);
  return runs;
}

export async function totalRuns(
  actor: Actor,
  filter: JobFilter,
  period: Period,
): Promise<{ totals: RunTotals; days: DayTotals[] }> {
  const real = <Count extends "added" | "updated" | "withdrawn">(count: Count) =>
    eb.fn.sum<number | null>(count).filterWhere(TOOK_EFFECT).as(count);
  const groups: Group[] = await matching(actor, filter, period)
    .select([epochDay(eb.ref("queuedAt")).as("day"), "status", eb.fn.countAll<number>().as("runs")])
    .select([real("added"), real("updated"), real("withdrawn")])
    .select([
      eb.fn.count<number>("durationMs").as("timed"),
      eb.fn.sum<number | null>("durationMs").as("totalMs"),
    ])
    .groupBy(["day", "status"])
    .$narrowType<{ status: JobStatus }>()
    .execute();

  const byDay = Array.from({ length: period.last - period.first + 1 }, (): Group[] => []);
  for (const group of groups) byDay[group.day - period.first]?.push(group);
  return {
    totals: addUp(groups),
    days: byDay.map((ofDay, index) => ({ day: toDay(period.first + index), ...addUp(ofDay) })),
  };
}

function addUp(groups: Group[]): RunTotals {
  const sum = (field: Exclude<keyof Group, "status">): number =>
    groups.reduce((total, group) => total + (group[field] ?? 0), 0);
  const runs = { queued: 0, running: 0, succeeded: 0, partial: 0, failed: 0, cancelled: 0 };
  for (const group of groups) runs[group.status] += group.runs;
  const averageMs = sum("timed") ? Math.round(sum("totalMs") / sum("timed")) : null;
  return { runs, added: sum("added"), updated: sum("updated"), withdrawn: sum("withdrawn"), averageMs };
}

export function mostFailing(actor: Actor, filter: JobFilter, period: Period): Promise<Dashboard["failing"]> {
  const runs = <Status extends JobStatus>(status: Status) =>
    eb.fn.countAll<number>().filterWhere("status", "=", status).as(status);
  const worst = matching(actor, filter, period)
    .select(["repositoryId", runs("failed"), runs("partial"), eb.fn.countAll<number>().as("runs")])
    .where("status", "in", ["failed", "partial"])
    .groupBy("repositoryId");
  return query
    .selectFrom(worst.as("worst"))
    .innerJoin("Repository", "Repository.id", "worst.repositoryId")
    .select(["id", "name", "failed", "partial"])
    .orderBy("runs", "desc")
    .orderBy("failed", "desc")
    .orderBy("id")
    .limit(MOST_FAILING)
    .execute();
}
