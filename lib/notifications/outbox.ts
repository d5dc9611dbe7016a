import { v7 as uuid } from "uuid";
import { z } from "zod";
import type { Models } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { DeliveryChannel, NotificationKind } from "@/lib/model/account/notifications";
import { decrypt, encrypt, fingerprint } from "@/lib/secrets";
import { queueTasks } from "@/lib/tasks/queue-tasks";
import { PRIORITY, type TaskKind } from "@/lib/tasks/task";

const OutgoingMail = z.object({
  channel: z.literal("mail"),
  mail: z.object({ to: z.string(), subject: z.string(), text: z.string() }),
  /** The invitation or reset link that it carries. */
  linkHash: z.string().optional(),
  /** What it notifies of. */
  topic: z.object({ kind: NotificationKind, organisationId: z.string().optional() }).optional(),
});
export type OutgoingMail = z.infer<typeof OutgoingMail>;

const Outgoing = z.discriminatedUnion("channel", [
  OutgoingMail,
  z.object({ channel: z.literal("webhook"), webhookId: z.string(), body: z.string() }),
]);
export type Outgoing = z.infer<typeof Outgoing>;

/** Format 1 stored neither `linkHash` nor `topic`. Its mails that carry a link end in this way, and no others. */
const FORMAT_1_LINK = /\?token=(\S+)\n\nThe link works once, until .+\n$/;

const Delivery = z.object({
  /** The same on every try, so that a receiver can tell a repeat. */
  id: z.string(),
  channel: DeliveryChannel,
  sealed: z.string(),
});
export type Delivery = z.infer<typeof Delivery>;

export const DELIVERY: TaskKind<Delivery> = { id: "delivery", input: Delivery };

/** Leaves messages for the worker to send. They are encrypted, since a mail may hold a reset link. */
export function enqueue(models: Models, messages: Outgoing[]): Promise<void> {
  const tasks = messages.map((message) => {
    const { channel } = message;
    const id = uuid();
    return {
      key: `delivery ${id}`,
      input: { id, channel, sealed: encrypt(JSON.stringify(message)) },
      host: channel === "mail" ? channel : `webhook ${message.webhookId}`,
      priority: channel === "mail" && message.linkHash ? PRIORITY.asked : PRIORITY.normal,
    };
  });
  return queueTasks(models, DELIVERY, tasks);
}

export function unseal({ sealed }: Delivery): Outgoing {
  const message = parseJsonColumn(Outgoing, decrypt(sealed));
  if (message.channel === "webhook" || message.linkHash || message.topic) return message;
  const token = FORMAT_1_LINK.exec(message.mail.text)?.[1];
  return { ...message, linkHash: token && fingerprint(token) };
}

/** Gives nothing once the install's secret has changed. */
export function tryToUnseal(delivery: Delivery): Outgoing | undefined {
  try {
    return unseal(delivery);
  } catch {
    return undefined;
  }
}
