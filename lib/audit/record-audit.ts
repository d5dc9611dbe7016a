import type { Models, Transaction } from "@/lib/db";
import type { Message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import type { Actor } from "@/lib/model/account/actor";

export interface AuditEntry {
  /** A noun and a verb, such as "repository.reject". */
  action: `${string}.${string}`;
  subjectId?: string;
  /** What happened, in words that still make sense after the subject is gone. No dataset's text: see `nameDatasets`. */
  summary: Message;
  /** Never a secret. An edit gives `{field: {from, to}}`. */
  details?: object;
  decisionId?: string;
}

/** Pass the transaction that makes the change, so that neither exists without the other. */
export async function recordAudit(models: Models, actor: Actor, entry: AuditEntry): Promise<void> {
  await beginAudit(models, actor, entry);
}

/** The same, for an entry that is to name datasets. Returns its id. */
export async function beginAudit(models: Models, actor: Actor, entry: AuditEntry): Promise<number> {
  const { id } = await models.auditEvent.create({
    data: {
      ...entry,
      summary: toStored(entry.summary),
      actorId: actor.userId,
      actorName: actor.name,
      subjectType: entry.action.slice(0, entry.action.indexOf(".")),
      details: entry.details && JSON.stringify(entry.details),
    },
    select: { id: true },
  });
  return id;
}

/** Adds datasets that were changed to an entry. Their titles are kept apart, where an erasure finds them. */
export async function nameDatasets(tx: Transaction, eventId: number, keys: readonly number[]): Promise<void> {
  if (keys.length === 0) return;
  await tx.query
    .insertInto("AuditedDataset")
    .columns(["eventId", "datasetKey", "title"])
    .expression(({ selectFrom }) =>
      selectFrom("Dataset")
        .innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId")
        .select(({ cast, val }) => [
          cast(val(eventId), "integer").as("eventId"),
          "Dataset.key",
          "Revision.title",
        ])
        .where("Dataset.key", "in", keys)
        .orderBy("Dataset.key"),
    )
    .execute();
}
