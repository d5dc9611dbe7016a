import { randomUUID } from "node:crypto";
import { signedInId } from "@/lib/accounts/signed-in-id";
import { readUser } from "@/lib/accounts/users";
import { db } from "@/lib/db";
import { canSendMail, sendMail } from "@/lib/mail/mail";
import type { Actor } from "@/lib/model/actor";
import { AppError, messageOf, SourceError } from "@/lib/model/errors";
import { type DeliveryQuery, DeliveryView } from "@/lib/model/notifications";
import type { List } from "@/lib/model/paging";
import { siteSettings } from "@/lib/site/settings";
import { callWebhook } from "./call-webhook";
import { webhookBody } from "./notify";
import { findWebhookTarget } from "./webhooks";

const TEST = {
  title: "Test message",
  body: "An administrator asked for this test. Delivery works.",
  link: "/",
};

export async function listFailingDeliveries(
  _actor: Actor,
  { channel, limit, offset }: DeliveryQuery,
): Promise<List<DeliveryView>> {
  const where = { channel, lastError: { not: null } };
  const rows = await db.delivery.findMany({ where, orderBy: { id: "desc" }, take: limit, skip: offset });
  return {
    items: rows.map((row) => DeliveryView.parse({ ...row, dueAt: row.dueAt.toISOString() })),
    total: await db.delivery.count({ where }),
  };
}

export async function testMail(actor: Actor): Promise<void> {
  if (!canSendMail()) throw new AppError("conflict", "No mail server is set; see HARVEST_SMTP_URL.");
  const { email } = await readUser(signedInId(actor));
  await sendMail({
    to: email,
    subject: `[${(await siteSettings()).name}] ${TEST.title}`,
    text: TEST.body,
  }).catch(refuse);
}

export async function testWebhook(_actor: Actor, { id }: { id: string }): Promise<void> {
  if (!(await findWebhookTarget(id))) throw new AppError("not_found", "That webhook does not exist.");
  await callWebhook(id, randomUUID(), webhookBody("test", TEST)).catch(refuse);
}

function refuse(error: unknown): never {
  throw new SourceError("not-delivered", `The test was not delivered: ${messageOf(error)}`);
}
