import { config } from "@/lib/config";
import type { Models, Prisma } from "@/lib/db";
import { canSendMail } from "@/lib/mail/mail";
import type { NotificationKind } from "@/lib/model/notifications";
import { siteSettings } from "@/lib/site/settings";
import { enqueue, type Outgoing } from "./outbox";
import { AUDIENCES, channelsFor } from "./preferences";
import { storedWebhooks } from "./webhooks";

export interface Notice {
  kind: NotificationKind;
  /** Whose repository it concerns, if any. */
  organisationId?: string;
  title: string;
  body: string;
  /** A path in the portal, such as "/jobs/123". */
  link: string;
  /** For webhooks: ids and counts that a script would want. */
  data?: object;
}

/** Only writes rows, so it belongs in the transaction whose outcome it reports. The worker sends them. */
export async function notify(models: Models, notice: Notice): Promise<void> {
  const { kind, title, body, link } = notice;
  const audience = await models.user.findMany({
    where: { disabledAt: null, role: { not: null }, OR: audienceOf(notice) },
    select: { id: true, email: true, preferences: true },
  });

  const inPortal = audience.filter((user) => channelsFor(user, kind).portal);
  await models.notification.createMany({
    data: inPortal.map((user) => ({ userId: user.id, kind, title, body, link })),
  });

  const byMail = canSendMail() ? audience.filter((user) => channelsFor(user, kind).email) : [];
  await enqueue(models, [...(await mails(models, notice, byMail)), ...(await webhookCalls(models, notice))]);
}

function audienceOf({ kind, organisationId }: Notice): Prisma.UserWhereInput[] {
  const { admins, members } = AUDIENCES[kind];
  return [
    ...(admins ? [{ role: "admin" }] : []),
    ...(members && organisationId ? [{ memberships: { some: { organisationId } } }] : []),
  ];
}

async function mails(models: Models, notice: Notice, people: { email: string }[]): Promise<Outgoing[]> {
  if (people.length === 0) return [];
  const portal = config().HARVEST_PUBLIC_URL;
  const subject = `[${(await siteSettings(models)).name}] ${notice.title}`;
  const text = `${notice.body}\n\n${portal}${notice.link}\n\nChoose which messages you get: ${portal}/account\n`;
  return people.map(({ email }) => ({ channel: "mail", mail: { to: email, subject, text } }));
}

async function webhookCalls(models: Models, notice: Notice): Promise<Outgoing[]> {
  return (await storedWebhooks(models))
    .filter((webhook) => webhook.kinds.includes(notice.kind))
    .map((webhook) => ({
      channel: "webhook",
      webhookId: webhook.id,
      body: webhookBody(notice.kind, notice),
    }));
}

export function webhookBody(type: string, { title, body, link, data = {} }: Omit<Notice, "kind">): string {
  const url = config().HARVEST_PUBLIC_URL + link;
  return JSON.stringify({ type, timestamp: new Date().toISOString(), title, body, url, data });
}
