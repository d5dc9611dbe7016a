import { z } from "zod";
import { DatasetDocument, DatasetField, DatasetStatus } from "./dataset";
import { FieldChange } from "./diff";
import { Flag, Id, listOf, Paging } from "./paging";
import { QUALITY_CHECKS } from "./quality";

export const Waiting = z.enum(["new", "changed", "held"]);
export type Waiting = z.infer<typeof Waiting>;

const Gap = z.enum(QUALITY_CHECKS.map((check) => check.id));

export const DatasetFilter = z.object({
  repositoryId: Id.optional(),
  jobId: Id.optional().describe("The job that made the latest revision"),
  waiting: Waiting.optional().describe("A tab of the inbox"),
  status: DatasetStatus.optional(),
  gap: Gap.optional().describe("A quality check that the dataset fails"),
  q: z.string().max(500).optional().describe("Part of the title"),
});
export type DatasetFilter = z.infer<typeof DatasetFilter>;

export const ListStaffDatasets = DatasetFilter.extend(Paging.shape);
export type ListStaffDatasets = z.infer<typeof ListStaffDatasets>;

/** A dataset of any status, as its publisher and administrators see it. */
export const StaffDataset = z.object({
  id: z.string(),
  remoteId: z.string(),
  title: z.string(),
  status: DatasetStatus,
  repositoryId: z.string(),
  repositoryName: z.string(),
  jobId: z.string().nullable(),
  pending: z.enum(["new", "changed"]).nullable().describe("What waits for a verdict"),
  held: z.boolean().describe("Its withdrawal waits for an administrator"),
  takenDown: z.boolean(),
  revisedAt: z.string(),
  rejection: z
    .object({ reason: z.string().nullable(), by: z.string().nullable(), at: z.string().nullable() })
    .nullable()
    .describe("Set when the latest revision was rejected, even if an earlier one is public"),
  gaps: z.array(Gap),
});
export type StaffDataset = z.infer<typeof StaffDataset>;

export const StaffDatasetList = listOf(StaffDataset).extend({
  asOf: z.string().describe("Send it with a decision, so that it covers only what this list could show"),
});
export type StaffDatasetList = z.infer<typeof StaffDatasetList>;

/** A curator's values. Null hides the source's value. */
export const Overrides = z.partialRecord(DatasetField, z.unknown());
export type Overrides = z.infer<typeof Overrides>;

export const StaffDatasetDetail = StaffDataset.extend({
  document: DatasetDocument.describe("The latest revision, as the source has it"),
  changes: z.array(FieldChange).describe("From the published revision to the latest"),
  overrides: Overrides,
  asOf: z.string(),
});
export type StaffDatasetDetail = z.infer<typeof StaffDatasetDetail>;

const perTab = { new: z.number(), changed: z.number(), held: z.number() };

export const InboxSummary = z.object({
  repositories: z.number().describe("Awaiting review, or deleted with datasets that await a decision"),
  ...perTab,
  byRepository: z.array(z.object({ id: z.string(), name: z.string(), ...perTab })),
});
export type InboxSummary = z.infer<typeof InboxSummary>;

export const DecisionAction = z.enum(["approve", "reject", "confirm-withdrawal", "dismiss-withdrawal"]);
export type DecisionAction = z.infer<typeof DecisionAction>;

export const Decide = DatasetFilter.pick({ repositoryId: true, jobId: true, waiting: true, q: true })
  .extend({
    ids: z.array(Id).max(10_000).optional(),
    asOf: z.iso.datetime({ offset: true }).optional().describe("Later revisions and holds are left waiting"),
    reason: z.string().trim().max(2000).optional().describe("The publisher sees it"),
  })
  .refine((input) => input.ids ?? input.repositoryId ?? input.jobId ?? input.waiting, {
    error: "Say which datasets, with ids, repositoryId, jobId or waiting.",
  });
export type Decide = z.infer<typeof Decide>;

export const DecisionView = z.object({
  id: z.string(),
  action: DecisionAction,
  decidedBy: z.string(),
  total: z.number(),
  done: z.number(),
  changed: z.number().describe("Below `done` where a dataset moved on after the list was loaded"),
  finished: z.boolean().describe("Past 1,000 datasets, a worker carries on after the reply"),
  undone: z.boolean().describe("Undoing, which counts `done` back to 0, is finished in the same way"),
  createdAt: z.string(),
});
export type DecisionView = z.infer<typeof DecisionView>;

export const OverrideFields = z.object({
  id: Id,
  overrides: Overrides.describe("Replaces all of the dataset's overrides; {} removes them"),
});
export type OverrideFields = z.infer<typeof OverrideFields>;

export const TakeDown = z.object({
  id: Id,
  reason: z.string().trim().min(1, "Give a reason for the audit log.").max(2000),
  erase: Flag.default(false).describe("Also erase its revisions, originals and tables"),
});
export type TakeDown = z.infer<typeof TakeDown>;

const Side = z.object({ id: z.string(), remoteId: z.string(), title: z.string() });

export const RelinkOffer = z.object({
  old: Side,
  new: Side,
  matchedBy: z.enum(["doi", "landing-page", "title"]),
});
export type RelinkOffer = z.infer<typeof RelinkOffer>;

export const Relink = z.object({
  id: Id,
  ids: z
    .array(Id)
    .max(10_000)
    .optional()
    .describe("Old datasets to re-link; all that are offered by default"),
});
export type Relink = z.infer<typeof Relink>;
