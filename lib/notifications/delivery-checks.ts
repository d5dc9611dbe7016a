import { randomUUID } from "node:crypto";
import { db } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { canSendMail, sendMail } from "@/lib/mail/mail";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { sayStored } from "@/lib/messages/stored";
import { type Actor, authorise, signedInId } from "@/lib/model/account/actor";
import type { DeliveryQuery, DeliveryView } from "@/lib/model/account/notifications";
import { AppError, SourceError, wordsOf } from "@/lib/model/errors";
import type { List } from "@/lib/model/paging";
import { siteSettings } from "@/lib/site/settings";
import { callWebhook } from "./call-webhook";
import { webhookBody } from "./notify";
import { DELIVERY, tryToUnseal } from "./outbox";
import { fateKey, isStillWanted } from "./still-wanted";
import { readWebhook } from "./webhooks";

const TEST = {
  title: message("notifications.test.title"),
  body: message("notifications.test.body"),
  link: "/",
};

export async function listFailingDeliveries(
  actor: Actor,
  { channel, limit, offset }: DeliveryQuery,
): Promise<List<DeliveryView>> {
  authorise(actor, "site.configure");
  const tasks = await db.task.findMany({
    where: { kind: DELIVERY.id, lastError: { not: null } },
    orderBy: { key: "desc" },
  });
  const isWanted = new Map<string, boolean>();
  const failing: DeliveryView[] = [];
  for (const { input, failures, dueAt, lastError } of tasks) {
    const delivery = parseJsonColumn(DELIVERY.input, input);
    if (channel && delivery.channel !== channel) continue;
    // One that will be dropped when its turn comes is left out. One that cannot be read is a failure to show.
    const outgoing = tryToUnseal(delivery);
    if (outgoing) {
      const key = fateKey(outgoing);
      if (!isWanted.has(key)) isWanted.set(key, await isStillWanted(outgoing));
      if (!isWanted.get(key)) continue;
    }
    const tries = { attempts: failures, dueAt: dueAt.toISOString(), lastError: sayStored(lastError) };
    failing.push({ id: delivery.id, channel: delivery.channel, ...tries });
  }
  return { items: failing.slice(offset, offset + limit), total: failing.length };
}

export async function testMail(actor: Actor): Promise<void> {
  authorise(actor, "site.configure");
  if (!canSendMail()) throw new AppError("conflict", message("notifications.test.noServer"));
  const { email } = await db.user.findUniqueOrThrow({ where: { id: signedInId(actor) } });
  await sendMail({
    to: email,
    subject: say(
      message("notifications.mail.subject", { site: (await siteSettings()).name, title: TEST.title }),
    ),
    text: say(TEST.body),
  }).catch(refuse);
}

export async function testWebhook(actor: Actor, { id }: { id: string }): Promise<void> {
  await readWebhook(actor, { id });
  await callWebhook(id, randomUUID(), webhookBody("test", TEST)).catch(refuse);
}

function refuse(error: unknown): never {
  throw new SourceError("not-delivered", message("notifications.test.failed", { cause: wordsOf(error) }));
}
