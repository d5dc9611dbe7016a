import { z } from "zod";
import { Id, listOf, Paging } from "../paging";

export const AuditQuery = Paging.extend({
  q: z.string().max(200).optional().describe("Text in the summary, the actor's name or a dataset's title"),
  subjectType: Id.optional().describe("The first word of an action, such as `repository`"),
  subjectId: Id.optional(),
  actorId: Id.optional(),
  from: z.iso.date().optional().describe("The first day, in UTC"),
  to: z.iso.date().optional().describe("The last day, in UTC"),
});
export type AuditQuery = z.infer<typeof AuditQuery>;

export const AuditedDataset = z.object({ id: z.string(), title: z.string().describe("As it was then") });
export type AuditedDataset = z.infer<typeof AuditedDataset>;

export const ListAuditedDatasets = Paging.extend({
  id: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1),
});
export type ListAuditedDatasets = z.infer<typeof ListAuditedDatasets>;

export const AuditEventView = z.object({
  id: z.number(),
  at: z.iso.datetime(),
  actorId: z.string().nullable(),
  actorName: z.string(),
  action: z.string(),
  subjectType: z.string(),
  subjectId: z.string().nullable(),
  summary: z.string(),
  details: z.unknown(),
  link: z.string().nullable().describe("The subject's page, if it has one"),
  datasets: listOf(AuditedDataset).describe("The first few datasets that it changed, and how many in all"),
  decisionId: z.string().nullable(),
  canUndo: z.boolean().describe("Its decision is recent enough to undo, and has not been"),
});
export type AuditEventView = z.infer<typeof AuditEventView>;

export const AuditList = listOf(AuditEventView).extend({
  subjectTypes: z.array(z.string()).describe("All that the log holds"),
});
export type AuditList = z.infer<typeof AuditList>;
