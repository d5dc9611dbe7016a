import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { DatasetField } from "../dataset/dataset";
import { QUALITY_CHECKS } from "../dataset/quality";
import { REMEDIES } from "../errors";
import { Etag, Etags } from "../etag";
import { JobStatus } from "../job/job";
import { ById, Id, listOf, Paging } from "../paging";
import { RepositoryRef } from "./already-registered";
import { GivenCredentials } from "./credentials";
import { Frequency } from "./frequency";

export const ReviewPolicy = z.enum(["all", "new", "none"]);
export type ReviewPolicy = z.infer<typeof ReviewPolicy>;

/** Derived from the row and its jobs. A failing repository is "failed" until a run succeeds. */
export const RepositoryStatus = z.enum([
  "healthy",
  "held",
  "partial",
  "failed",
  "running",
  "queued",
  "paused",
  "idle",
  "pending",
  "rejected",
  "deleted",
]);
export type RepositoryStatus = z.infer<typeof RepositoryStatus>;

const DatasetsFate = z.enum(["kept", "withdrawn"]);

const line = (longest: number) =>
  z
    .string()
    .trim()
    .max(longest, saying(message("model.input.tooLong", { most: longest })))
    .regex(/^\P{Cc}*$/u, saying(message("model.input.notOneLine")));

/** What can be set, without defaults: what is left out of a change stays as it is. */
export const RepositorySettings = z.object({
  url: line(2000)
    .min(1, saying(message("model.input.noAddress")))
    .describe("A password or key in it is moved to the credentials"),
  protocol: line(100)
    .min(1, saying(message("model.input.noProtocol")))
    .describe("Detected from the URL when a new repository leaves it out"),
  name: line(200)
    .min(1, saying(message("model.input.noName")))
    .describe("Defaults to the host's name"),
  frequency: Frequency.describe("The least time between two harvests. Defaults to daily"),
  options: z.record(z.string(), z.unknown()).describe("As GET /protocols describes them"),
  paused: z.boolean(),
  delayMs: z.number().int().min(0).max(60_000).describe("A wait between requests to the source"),
  userAgent: line(200)
    .regex(/^[ -~]*$/, saying(message("model.input.notAscii")))
    .nullable(),
  importTables: z.boolean().describe("Load its CSV files into the datastore"),
  review: ReviewPolicy.describe("Which datasets wait for approval. Only an administrator sets it"),
  lockedFields: z
    .array(DatasetField)
    .describe("Fields that a harvest never overwrites. Only an administrator sets them"),
});
export type RepositorySettings = z.infer<typeof RepositorySettings>;

const credentials = GivenCredentials.describe(
  "Stored encrypted and never returned. Null erases the saved ones",
);

export const NewRepository = RepositorySettings.partial().extend({
  url: RepositorySettings.shape.url,
  organisationId: Id.optional().describe("Defaults to the caller's only organisation"),
  credentials,
});
export type NewRepository = z.infer<typeof NewRepository>;

export const RepositoryChange = RepositorySettings.partial().extend({ id: Id, credentials });
export type RepositoryChange = z.infer<typeof RepositoryChange>;

export const RejectRepository = ById.extend({
  reason: z
    .string()
    .trim()
    .min(1, saying(message("model.input.noRejectionReason")))
    .max(2000)
    .regex(/^[^\0]*$/),
});
export type RejectRepository = z.infer<typeof RejectRepository>;

export const TransferRepository = ById.extend({ organisationId: Id });
export type TransferRepository = z.infer<typeof TransferRepository>;

export const SettleDatasets = ById.extend({ fate: DatasetsFate });
export type SettleDatasets = z.infer<typeof SettleDatasets>;

export const BulkAction = z.object({
  ids: z.array(Id).min(1).max(1000),
  action: z.enum(["harvest", "full-harvest", "pause", "resume", "delete"]),
  etags: Etags,
});
export type BulkAction = z.infer<typeof BulkAction>;

export const BulkResult = z.object({
  done: z.number(),
  refused: z.array(z.object({ id: Id, message: z.string() })),
});
export type BulkResult = z.infer<typeof BulkResult>;

export const RepositoryQuery = Paging.extend({
  q: z.string().max(200).optional().describe("Part of a name, URL or organisation"),
  status: RepositoryStatus.optional().describe(
    "Deleted repositories are listed only when asked for. `held` lists all with held withdrawals, whatever their status",
  ),
  protocol: z.string().max(100).optional(),
  organisationId: Id.optional(),
  sort: z.enum(["name", "newest", "last-attempt", "eligible"]).default("name"),
});
export type RepositoryQuery = z.infer<typeof RepositoryQuery>;

const time = z.string().nullable();

export const RunSummary = z.object({
  id: Id,
  status: JobStatus,
  queuedAt: z.string(),
  durationMs: z.number().nullable(),
  reimport: z.boolean(),
  undone: z.boolean(),
});
export type RunSummary = z.infer<typeof RunSummary>;

export const RepositoryView = RepositorySettings.extend({
  id: Id,
  etag: Etag,
  organisationId: Id,
  organisationName: z.string(),
  hasCredentials: z.boolean(),
  settingsVersion: z
    .number()
    .describe(
      "Send it when queuing, so that a later change of source is not accepted unseen. The etag covers every setting",
    ),
  status: RepositoryStatus,
  state: z
    .enum(["pending", "accepted", "rejected"])
    .describe("An administrator's verdict on the repository itself"),
  rejectionReason: z.string().nullable(),
  datasets: z.number().describe("How many it has, of any status but withdrawn, which includes taken down"),
  held: z
    .number()
    .describe("How many of them the source no longer has, whose withdrawal waits for an administrator"),
  copies: z
    .array(RepositoryRef.extend({ organisationName: z.string() }))
    .describe(
      "Other repositories with the same source. Given only to an administrator, until it is accepted",
    ),
  failures: z.number().describe("Failed runs in a row"),
  lastError: z.object({ jobId: Id, message: z.string(), remedy: z.enum(REMEDIES).nullable() }).nullable(),
  liveJob: z.object({ id: Id, status: JobStatus, jobsAhead: z.number() }).nullable(),
  recentRuns: z.array(RunSummary).describe("Newest first, without dry runs"),
  lastAttemptAt: time,
  lastSuccessAt: time,
  eligibleAt: time.describe("When the scheduler may next queue it. Null when it is not scheduled"),
  createdAt: z.string(),
  deletedAt: time,
  datasetsFate: DatasetsFate.nullable().describe("What an administrator decided after it was deleted"),
});
export type RepositoryView = z.infer<typeof RepositoryView>;

export const RepositoryList = listOf(RepositoryView).extend({
  statuses: z
    .partialRecord(RepositoryStatus, z.number())
    .describe("How many match the other filters, by status"),
  all: z.number().describe("How many match the other filters and are not deleted"),
});
export type RepositoryList = z.infer<typeof RepositoryList>;

export const QualityReport = z.object({
  datasets: z.number(),
  score: z.number().nullable().describe("The percentage of checks that pass, over all its datasets"),
  checks: z
    .array(
      z.object({
        id: z.enum(QUALITY_CHECKS.map((check) => check.id)),
        label: z.string(),
        gap: z.string(),
        failing: z.number(),
      }),
    )
    .describe("The commonest gap first"),
});
export type QualityReport = z.infer<typeof QualityReport>;
