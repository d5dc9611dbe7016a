import { db } from "@/lib/db";
import type { Outgoing } from "./outbox";
import { audienceOf } from "./preferences";
import { storedWebhooks } from "./webhooks";

/** A message can wait for many hours, in which its link may die and its reader may leave. */
export async function isStillWanted(message: Outgoing): Promise<boolean> {
  if (message.channel === "webhook")
    return (await storedWebhooks(db)).some(({ id }) => id === message.webhookId);

  const { mail, linkHash, topic } = message;
  const readers = await db.user.count({
    where: {
      email: mail.to,
      disabledAt: null,
      ...(topic && audienceOf(topic)),
      ...(linkHash && { links: { some: { hash: linkHash, expiresAt: { gt: new Date() } } } }),
    },
  });
  return readers > 0;
}

/** Messages with the same key are wanted, or not, together. */
export function fateKey(message: Outgoing): string {
  if (message.channel === "webhook") return message.webhookId;
  return JSON.stringify([message.mail.to, message.linkHash, message.topic]);
}
