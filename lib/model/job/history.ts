import { z } from "zod";
import { JobStatus } from "./job";

const RunTotals = z.object({
  runs: z.record(JobStatus, z.number()),
  added: z.number(),
  updated: z.number(),
  withdrawn: z.number(),
  averageMs: z.number().nullable().describe("The mean duration of the runs that ended"),
});
export type RunTotals = z.infer<typeof RunTotals>;

export const DayTotals = RunTotals.extend({ day: z.iso.date() });
export type DayTotals = z.infer<typeof DayTotals>;

const Named = z.object({ id: z.string(), name: z.string() });

export const Dashboard = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  totals: RunTotals,
  successRate: z.number().nullable().describe("Of the runs that ended and were not cancelled, from 0 to 1"),
  days: z.array(DayTotals),
  failing: z.array(Named.extend({ failed: z.number(), partial: z.number() })),
  overdue: z
    .array(Named.extend({ eligibleAt: z.string() }))
    .describe("Eligible for over an hour and not yet running"),
  queue: z.object({ running: z.number(), queued: z.number(), oldestQueuedAt: z.string().nullable() }),
});
export type Dashboard = z.infer<typeof Dashboard>;

export const HistoryChoices = z.object({
  repositories: z.array(Named.extend({ deleted: z.boolean() })),
  protocols: z.array(z.string()),
});
export type HistoryChoices = z.infer<typeof HistoryChoices>;
