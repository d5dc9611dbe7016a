import { z } from "zod";
import { DatasetField } from "../dataset/dataset";
import { FieldChange } from "../dataset/diff";
import { HoldsView, HoldVerdict } from "../dataset/holds";
import { REMEDIES } from "../errors";
import { Etag } from "../etag";
import { Flag, Id, Paging } from "../paging";
import { Frequency } from "../repository/frequency";

const JobMode = z.enum(["regular", "full"]);

export const JobStatus = z.enum(["queued", "running", "succeeded", "partial", "failed", "cancelled"]);
export type JobStatus = z.infer<typeof JobStatus>;

export const Counts = z.object({
  added: z.number(),
  updated: z.number(),
  unchanged: z.number(),
  withdrawn: z.number(),
  held: z.number(),
  skipped: z.number(),
  failed: z.number(),
});
export type Counts = z.infer<typeof Counts>;

/** The repository as it was when a job was queued. It holds no secret. */
export const JobSettings = z.object({
  url: z.string(),
  options: z.record(z.string(), z.unknown()),
  frequency: Frequency,
  review: z.string(),
  delayMs: z.number(),
  lockedFields: z.array(DatasetField),
  hasCredentials: z.boolean(),
  version: z.number(),
});
export type JobSettings = z.infer<typeof JobSettings>;

export const ReasonCount = z.object({ reason: z.string(), count: z.number() });

/** What a publisher can find a record by, also when it has no identifier. */
export const RecordTrail = z.object({
  remoteId: z.string().nullable(),
  title: z.string().nullable(),
  place: z
    .string()
    .nullable()
    .describe("Its number in the listing, and its page, line or file where there is one"),
  excerpt: z.string().nullable().describe("A piece of it, as the source sent it"),
});
export type RecordTrail = z.infer<typeof RecordTrail>;

/** Records that share a fault. */
export const FaultCount = ReasonCount.extend({ records: z.array(RecordTrail).describe("The first few") });
export type FaultCount = z.infer<typeof FaultCount>;

export const JobReport = z.object({
  timings: z
    .object({ gather: z.number(), fetch: z.number(), import: z.number() })
    .default(() => ({ gather: 0, fetch: 0, import: 0 }))
    .describe("Milliseconds in each step"),
  skipReasons: z.array(ReasonCount).default(() => []),
  warnings: z
    .array(FaultCount)
    .default(() => [])
    .describe("Records that were imported without a part that could not be read"),
  coverage: z.enum(["complete", "changes", "not-modified", "unproven", "incomplete"]).optional(),
  doubt: z.string().optional().describe("Why a listing that ended well may still lack records"),
  census: z
    .object({ atSource: z.number(), inCatalog: z.number() })
    .optional()
    .describe("Datasets on each side after a complete listing; a difference is a gap to look into"),
  log: z.array(z.object({ at: z.string(), message: z.string() })).default(() => []),
});
export type JobReport = z.infer<typeof JobReport>;

export const JobView = z.object({
  id: z.string(),
  etag: Etag,
  repositoryId: z.string(),
  repositoryName: z.string(),
  repositoryDeleted: z.boolean(),
  protocol: z.string(),
  mode: JobMode,
  dryRun: z.boolean(),
  reimport: z.boolean(),
  trigger: z.enum(["manual", "schedule"]),
  startedBy: z.string(),
  status: JobStatus,
  counts: Counts,
  processed: z.number().describe("Records read so far"),
  total: z.number().nullable().describe("Records in all, where the source says"),
  error: z.string().nullable(),
  errorCode: z.string().nullable(),
  remedy: z.enum(REMEDIES).nullable(),
  waitingUntil: z.string().nullable().describe("When a request that the source turned away is tried again"),
  queuedAt: z.string(),
  startedAt: z.string().nullable(),
  endedAt: z.string().nullable(),
  durationMs: z.number().nullable(),
  undoneAt: z.string().nullable(),
});
export type JobView = z.infer<typeof JobView>;

export const ErrorGroup = z.object({
  message: z.string(),
  field: z.string().nullable(),
  count: z.number(),
  examples: z.array(z.string()).describe("Remote identifiers"),
  records: FaultCount.shape.records,
  trace: z.string().nullable().describe("For administrators"),
});
export type ErrorGroup = z.infer<typeof ErrorGroup>;

export const JobDetail = JobView.extend({
  ...JobReport.shape,
  settings: JobSettings,
  errorGroups: z.array(ErrorGroup),
  trace: z.string().nullable().describe("For administrators"),
  jobsAhead: z.number().nullable().describe("While queued"),
  holds: HoldsView,
  canUndo: z.boolean(),
  pruned: z.boolean().describe("Retention has removed its per-record detail"),
});
export type JobDetail = z.infer<typeof JobDetail>;

export const RecordOutcome = z.enum(["added", "updated", "withdrawn", "held", "skipped", "failed"]);
export type RecordOutcome = z.infer<typeof RecordOutcome>;

export const JobRecordView = z.object({
  id: z.number(),
  outcome: RecordOutcome,
  ...RecordTrail.shape,
  datasetId: z.string().nullable(),
  originalUrl: z.string().nullable(),
  returned: z.boolean().describe("It had been withdrawn and came back"),
  message: z.string().nullable(),
  hold: z
    .object({ verdict: HoldVerdict, by: z.string() })
    .nullable()
    .describe("Who decided on its held withdrawal"),
  changes: z.array(FieldChange),
});
export type JobRecordView = z.infer<typeof JobRecordView>;

export const QueueHarvest = z.object({
  repositoryId: Id,
  mode: JobMode.default("regular"),
  dryRun: Flag.optional().describe("Report what would change, and change nothing"),
  reimport: Flag.optional().describe("Map the stored originals again without contacting the source"),
  settingsVersion: z
    .number()
    .optional()
    .describe("The repository's, as reviewed; refused if it has changed since"),
});
export type QueueHarvest = z.infer<typeof QueueHarvest>;

const Day = z.iso.date();

export const JobFilter = z.object({
  repositoryId: Id.optional(),
  protocol: z.string().max(100).optional(),
  status: JobStatus.optional(),
  live: Flag.optional().describe("Only queued and running jobs"),
  with: RecordOutcome.optional().describe("Only real runs with at least one such record"),
  from: Day.optional().describe("Queued on or after this day, in UTC"),
  to: Day.optional().describe("Queued on or before this day, in UTC"),
});
export type JobFilter = z.infer<typeof JobFilter>;

export const ListJobs = JobFilter.extend(Paging.shape);
export type ListJobs = z.infer<typeof ListJobs>;

export const ListJobRecords = Paging.extend({ id: Id, outcome: RecordOutcome.optional() });
export type ListJobRecords = z.infer<typeof ListJobRecords>;
