import type { Models } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";

export interface AuditEntry {
  /** A noun and a verb, such as "repository.reject". */
  action: `${string}.${string}`;
  subjectId?: string;
  /** What happened, in words that still make sense after the subject is gone. */
  summary: string;
  /** Never a secret. */
  details?: object;
}

/** Pass the transaction that makes the change, so that neither exists without the other. */
export async function recordAudit(models: Models, actor: Actor, entry: AuditEntry): Promise<void> {
  await models.auditEvent.create({
    data: {
      actorId: actor.userId,
      actorName: actor.name,
      action: entry.action,
      subjectType: entry.action.slice(0, entry.action.indexOf(".")),
      subjectId: entry.subjectId,
      summary: entry.summary,
      details: entry.details && JSON.stringify(entry.details),
    },
  });
}
