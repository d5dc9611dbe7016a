import type { Models } from "@/lib/db";
import type { Mail } from "@/lib/mail/mail";
import { encrypt } from "@/lib/secrets";

export type Outgoing =
  { channel: "mail"; mail: Mail } | { channel: "webhook"; webhookId: string; body: string };

/** Leaves messages for the worker to send. They are encrypted, since a mail may hold a reset link. */
export async function enqueue(models: Models, messages: Outgoing[]): Promise<void> {
  if (messages.length === 0) return;
  await models.delivery.createMany({
    data: messages.map((message) => ({
      channel: message.channel,
      payload: encrypt(JSON.stringify(message)),
    })),
  });
}
