import { z } from "zod";
import { DatasetStatus } from "./dataset";
import { Id } from "./paging";

const link = z
  .url({ protocol: /^https?$/, error: "Give a link that starts with https:// or http://." })
  .max(2000);
const line = z.string().trim().max(500);
const organisationId = Id.optional().describe("Defaults to the caller's only organisation");

export const HandMadeFile = z.object({
  url: link.describe("A CSV or TSV file on the web, or the URL that POST /uploads gave"),
  title: line.optional(),
  describedBy: link.optional().describe("A Table Schema"),
});
export type HandMadeFile = z.infer<typeof HandMadeFile>;

const fields = {
  title: line.min(1, "Give it a title."),
  description: z.string().max(50_000).optional(),
  keywords: z.array(line).max(100).default([]),
  license: line.optional().describe("A licence's name or URL"),
  contactEmail: z.email("Give an address such as data@example.org.").optional(),
  files: z.array(HandMadeFile).min(1, "Add a link or upload a file.").max(100),
};

export const CreateDataset = z.object({ organisationId, ...fields });
export type CreateDataset = z.infer<typeof CreateDataset>;

export const ReviseDataset = z.object({ id: Id, ...fields });
export type ReviseDataset = z.infer<typeof ReviseDataset>;

export const SubmittedDataset = z.object({ id: z.string(), status: DatasetStatus });
export type SubmittedDataset = z.infer<typeof SubmittedDataset>;

export const NewUpload = z.object({
  organisationId,
  fileName: z
    .string()
    .max(200)
    .regex(/^(?!\.+$)[^/\\\p{Cc}]+$/u, "Give the file's name without its folder."),
});
export type NewUpload = z.infer<typeof NewUpload>;

export const UploadView = z.object({
  id: z.string(),
  url: z.string().describe("Name it in a dataset within a day, or the file is deleted"),
  bytes: z.number(),
});
export type UploadView = z.infer<typeof UploadView>;

export const UnpublishedDataset = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(["pending", "rejected"]).describe("Of its latest revision"),
  reason: z.string().nullable().describe("Why it was rejected"),
});
export type UnpublishedDataset = z.infer<typeof UnpublishedDataset>;
