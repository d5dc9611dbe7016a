import { z } from "zod";
import { Id, listOf, Paging } from "./paging";

export const AuditQuery = Paging.extend({
  q: z.string().max(200).optional().describe("Text in the summary or the actor's name"),
  subjectType: Id.optional().describe("The first word of an action, such as `repository`"),
  subjectId: Id.optional(),
  actorId: Id.optional(),
  from: z.iso.date().optional().describe("The first day, in UTC"),
  to: z.iso.date().optional().describe("The last day, in UTC"),
});
export type AuditQuery = z.infer<typeof AuditQuery>;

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
});
export type AuditEventView = z.infer<typeof AuditEventView>;

export const AuditList = listOf(AuditEventView).extend({
  subjectTypes: z.array(z.string()).describe("All that the log holds"),
});
export type AuditList = z.infer<typeof AuditList>;
