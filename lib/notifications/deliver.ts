import pLimit from "p-limit";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Rows, transaction } from "@/lib/db";
import { log } from "@/lib/log";
import { sendMail } from "@/lib/mail/mail";
import { SCHEDULER } from "@/lib/model/actor";
import { messageOf } from "@/lib/model/errors";
import { decrypt } from "@/lib/secrets";
import { callWebhook } from "./call-webhook";
import type { Outgoing } from "./outbox";

/** The wait after each failed try. After the last, a message gets one more and is then given up. */
const RETRY_MINUTES = [1, 5, 30, 120, 360, 720];
/** Longer than a try can take. If the sender dies, another takes over after this. */
const CLAIM_MINUTES = 3;
/** No new try starts after this, so a dead webhook holds up the next mail only briefly. */
const ROUND_MS = 5000;

const inMinutes = (minutes: number): Date => new Date(Date.now() + minutes * 60_000);

/** Sends the mail and webhook calls that are due. Any number of workers may call it at once. */
export async function deliverDue(): Promise<void> {
  await Promise.all([deliverChannel("mail"), deliverChannel("webhook")]);
}

async function deliverChannel(channel: Outgoing["channel"]): Promise<void> {
  const endOfRound = Date.now() + ROUND_MS;
  const due = await db.delivery.findMany({
    where: { channel, dueAt: { lte: new Date() } },
    orderBy: [{ attempts: "asc" }, { id: "asc" }],
    take: 200,
  });
  await pLimit(3).map(due, async (delivery) => {
    if (Date.now() < endOfRound && (await claim(delivery))) await attempt(delivery);
  });
}

async function claim({ id, attempts }: Rows.Delivery): Promise<boolean> {
  const data = { attempts: attempts + 1, dueAt: inMinutes(CLAIM_MINUTES) };
  return (await db.delivery.updateMany({ where: { id, attempts }, data })).count === 1;
}

async function attempt(delivery: Rows.Delivery): Promise<void> {
  const { id, payload } = delivery;
  try {
    const message = JSON.parse(decrypt(payload)) as Outgoing;
    await (message.channel === "mail"
      ? sendMail(message.mail)
      : callWebhook(message.webhookId, id, message.body));
  } catch (error) {
    return recordFailure(delivery, messageOf(error).slice(0, 500));
  }
  await db.delivery.deleteMany({ where: { id } });
}

async function recordFailure({ id, channel, attempts }: Rows.Delivery, lastError: string): Promise<void> {
  log().warn(
    { deliveryId: id, channel, attempt: attempts + 1, cause: lastError },
    "A message was not delivered",
  );
  const wait = RETRY_MINUTES[attempts];
  await transaction(async (tx) => {
    if (wait) return tx.delivery.updateMany({ where: { id }, data: { lastError, dueAt: inMinutes(wait) } });
    await tx.delivery.deleteMany({ where: { id } });
    const summary = `Gave up on a ${channel} message after ${attempts + 1} tries: ${lastError}`;
    return recordAudit(tx, SCHEDULER, { action: "delivery.abandon", subjectId: id, summary });
  });
}
