import { z } from "zod";
import { Etag } from "../etag";
import { ById, Paging } from "../paging";
import { Origin } from "../search/search";
import { DatasetDocument, DatasetField, DatasetStatus } from "./dataset";
import { FieldChange } from "./diff";

const Provenance = z.object({
  repositoryId: z.string(),
  repositoryName: z.string(),
  protocol: z.string(),
  protocolTitle: z.string(),
  remoteId: z.string().optional().describe("Its identifier at the source"),
  sourceUrl: z.string().optional().describe("The record at the source"),
  lastHarvestedAt: z.string().nullable(),
  revisionId: z.number().describe("The revision shown"),
  revisedAt: z.string(),
  hasOriginal: z.boolean().describe("Whether the caller may read the source's record"),
  copies: z.array(Origin).describe("The same dataset in other repositories"),
});

export const DatasetView = DatasetDocument.extend({
  id: z.string(),
  status: DatasetStatus,
  provenance: Provenance,
  etag: Etag.optional().describe("For its publisher and administrators, to send as If-Match"),
  staff: z
    .object({
      jobId: z.string().nullable().describe("The job that made the revision shown"),
      overridden: z.array(FieldChange).describe("From the source's value to the curator's"),
    })
    .optional()
    .describe("For its publisher and administrators only"),
});
export type DatasetView = z.infer<typeof DatasetView>;

const RevisionId = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export const ListRevisions = ById.extend({
  limit: z.coerce.number().int().min(1).max(100).default(20).describe("How many items to return"),
  offset: Paging.shape.offset,
});
export type ListRevisions = z.infer<typeof ListRevisions>;

export const ByRevision = ById.extend({ revisionId: RevisionId });
export type ByRevision = z.infer<typeof ByRevision>;

export const GetOriginal = ById.extend({
  revisionId: RevisionId.optional().describe("The revision shown on its page, unless given"),
});
export type GetOriginal = z.infer<typeof GetOriginal>;

export const RevisionSummary = z.object({
  id: z.number(),
  createdAt: z.string(),
  verdict: z.enum(["pending", "approved", "rejected", "undone"]).describe("Visitors see approved ones only"),
  published: z.boolean().describe("Whether visitors see it now"),
  first: z.boolean().describe("No earlier revision is kept to compare it with"),
  fields: z.array(DatasetField).describe("Those that differ from the revision before"),
  jobId: z.string().nullish().describe("For staff only, as are decidedBy and reason"),
  decidedBy: z.string().nullish(),
  reason: z.string().nullish(),
});
export type RevisionSummary = z.infer<typeof RevisionSummary>;

export const RevisionDetail = RevisionSummary.extend({
  document: DatasetDocument,
  changes: z.array(FieldChange),
});
export type RevisionDetail = z.infer<typeof RevisionDetail>;
