import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Etag } from "../etag";
import { Flag, Id, listOf, Paging } from "../paging";
import { DatasetDocument, DatasetField, DatasetStatus } from "./dataset";
import { FieldChange, OriginalChange } from "./diff";
import { QUALITY_CHECKS } from "./quality";

export const Waiting = z.enum(["new", "changed", "held", "rejected"]);
export type Waiting = z.infer<typeof Waiting>;

const Gap = z.enum(QUALITY_CHECKS.map((check) => check.id));

export const DatasetFilter = z.object({
  repositoryId: Id.optional(),
  jobId: Id.optional().describe("The job that made the latest revision"),
  waiting: Waiting.optional().describe(
    "A tab of the inbox. `rejected` has rejected changes as well as datasets",
  ),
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
  erased: z.boolean(),
  revisedAt: z.string(),
  rejection: z
    .object({ reason: z.string().nullable(), by: z.string().nullable(), at: z.string().nullable() })
    .nullable()
    .describe("Set when the latest revision was rejected, even if an earlier one is public"),
  gaps: z.array(Gap),
  etag: Etag,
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
  organisationId: z.string(),
  document: DatasetDocument.describe("The latest revision, as the source has it"),
  changes: z.array(FieldChange).describe("From the published revision to the latest"),
  originalChanges: listOf(OriginalChange).describe("The same for the source's record, without its noise"),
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
    except: z.array(Id).max(10_000).optional().describe("Datasets to leave out"),
    asOf: z.iso
      .datetime({ offset: true })
      .optional()
      .describe("Later revisions, holds and verdicts are left as they are"),
    reason: z.string().trim().max(2000).optional().describe("The publisher sees it"),
  })
  .refine(
    (input) => input.ids ?? input.repositoryId ?? input.jobId ?? input.waiting,
    saying(message("model.input.noDatasets")),
  );
export type Decide = z.infer<typeof Decide>;

export const DecisionView = z.object({
  id: z.string(),
  action: DecisionAction,
  decidedBy: z.string(),
  total: z.number(),
  done: z.number(),
  changed: z.number().describe("Below `done` where a dataset moved on after the list was loaded"),
  restored: z.number().describe("How many its undoing put back. The rest had changed again"),
  finished: z.boolean().describe("Past 1,000 datasets, a worker carries on after the reply"),
  undone: z.boolean().describe("Undoing, which counts `done` back to 0, is finished in the same way"),
  createdAt: z.string(),
  etag: Etag,
});
export type DecisionView = z.infer<typeof DecisionView>;

/** The same dataset in another repository. */
export const Copy = StaffDataset.pick({ id: true, title: true, status: true, repositoryName: true });
export type Copy = z.infer<typeof Copy>;

const copies = z
  .array(Id)
  .max(100)
  .optional()
  .describe("Which of its copies in other repositories to cover as well. All of them, unless this is given");

export const CuratedDataset = StaffDatasetDetail.extend({
  copies: z.array(Copy).describe("Those that were covered too"),
});
export type CuratedDataset = z.infer<typeof CuratedDataset>;

export const OverrideFields = z.object({
  id: Id,
  overrides: Overrides.describe("Replaces all of the dataset's overrides; {} removes them"),
  copies,
});
export type OverrideFields = z.infer<typeof OverrideFields>;

export const TakeDown = z.object({
  id: Id,
  reason: z
    .string()
    .trim()
    .min(1, saying(message("model.input.noReason")))
    .max(2000),
  erase: Flag.default(false).describe("Also erase its revisions, originals and tables"),
  copies,
});
export type TakeDown = z.infer<typeof TakeDown>;

const Side = z.object({ id: z.string(), remoteId: z.string(), title: z.string() });

export const RelinkOffer = z.object({
  old: Side,
  new: Side,
  matchedBy: z.enum(["doi", "landing-page", "title"]),
});
export type RelinkOffer = z.infer<typeof RelinkOffer>;

export const RelinkOffers = listOf(RelinkOffer).extend({ etag: Etag });
export type RelinkOffers = z.infer<typeof RelinkOffers>;

export const Relink = z.object({
  id: Id,
  ids: z
    .array(Id)
    .max(10_000)
    .optional()
    .describe("Old datasets to re-link; all that are offered by default"),
});
export type Relink = z.infer<typeof Relink>;
