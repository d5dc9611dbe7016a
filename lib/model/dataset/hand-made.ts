import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Id } from "../paging";
import { DatasetStatus } from "./dataset";

const link = z.url({ protocol: /^https?$/, ...saying(message("model.input.badLink")) }).max(2000);
const line = z.string().trim().max(500);
const organisationId = Id.optional().describe("Defaults to the caller's only organisation");

export const HandMadeFile = z.object({
  url: link.describe("A CSV or TSV file on the web, or the URL that POST /uploads gave"),
  title: line.optional(),
  describedBy: link.optional().describe("A Table Schema"),
});
export type HandMadeFile = z.infer<typeof HandMadeFile>;

const fields = {
  title: line.min(1, saying(message("model.input.noTitle"))),
  description: z.string().max(50_000).optional(),
  keywords: z.array(line).max(100).default([]),
  license: line.optional().describe("A licence's name or URL"),
  contactEmail: z.email(saying(message("model.input.badContact"))).optional(),
  files: z
    .array(HandMadeFile)
    .min(1, saying(message("model.input.noFiles")))
    .max(100),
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
    .regex(/^(?!\.+$)[^/\\\p{Cc}]+$/u, saying(message("model.input.badFileName"))),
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
