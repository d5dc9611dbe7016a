import { recordAudit } from "@/lib/audit/record-audit";
import { db, transaction } from "@/lib/db";
import { sendMail } from "@/lib/mail/mail";
import { message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import { SCHEDULER } from "@/lib/model/account/actor";
import { wordsOf } from "@/lib/model/errors";
import type { Lease } from "@/lib/tasks/lease";
import type { Handler } from "@/lib/tasks/task";
import { callWebhook } from "./call-webhook";
import { DELIVERY, type Delivery, type Outgoing, tryToUnseal, unseal } from "./outbox";
import { isStillWanted } from "./still-wanted";

export const deliveryHandler: Handler<Delivery> = {
  ...DELIVERY,
  slots: () => 6,
  run: deliver,
  retrySeconds: [1, 5, 30, 120, 360, 720].map((minutes) => minutes * 60),
  abandon,
};

async function deliver(delivery: Delivery, lease: Lease): Promise<void> {
  const outgoing = unseal(delivery);
  if (!(await isStillWanted(outgoing))) return;
  try {
    if (outgoing.channel === "mail") await sendMail(outgoing.mail);
    else await callWebhook(outgoing.webhookId, delivery.id, outgoing.body);
  } catch (error) {
    lease.hostFailed = true;
    await noteOnLink(outgoing, toStored(wordsOf(error)));
    throw error;
  }
  await noteOnLink(outgoing, null);
}

/** The link outlives the delivery, so it still tells of a mail that was given up. */
async function noteOnLink(outgoing: Outgoing, mailError: string | null): Promise<void> {
  if (outgoing.channel !== "mail" || !outgoing.linkHash) return;
  await db.accountLink.updateMany({ where: { hash: outgoing.linkHash }, data: { mailError } });
}

function abandon(delivery: Delivery, lease: Lease, cause?: unknown): Promise<void> {
  const outgoing = tryToUnseal(delivery);
  const tried = {
    tries: lease.task.failures + 1,
    error: cause ? wordsOf(cause) : message("tasks.outOfMemory"),
  };
  const summary =
    outgoing?.channel === "mail"
      ? message("tasks.mailAbandoned", { ...tried, to: outgoing.mail.to })
      : message("tasks.deliveryAbandoned", { ...tried, channel: delivery.channel });
  return transaction(async (tx) => {
    await lease.confirm(tx);
    await recordAudit(tx, SCHEDULER, { action: "delivery.abandon", subjectId: delivery.id, summary });
    await lease.finish(tx);
  });
}
