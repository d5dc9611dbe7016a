import { config } from "@/lib/config";
import type { Models } from "@/lib/db";
import { canSendMail } from "@/lib/mail/mail";
import { type Message, message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { toStored } from "@/lib/messages/stored";
import { siteSettings } from "@/lib/site/settings";
import { enqueue, type Outgoing } from "./outbox";
import { audienceOf, channelsFor, type Topic } from "./preferences";
import { storedWebhooks } from "./webhooks";

export interface Notice extends Topic {
  title: Message;
  body: Message;
  /** A path in the portal, such as "/jobs/123". */
  link: string;
  /** For webhooks: ids and counts that a script would want. */
  data?: object;
}

/** Only writes rows, so it belongs in the transaction whose outcome it reports. The worker sends them. */
export async function notify(models: Models, notice: Notice): Promise<void> {
  const { kind, link } = notice;
  const [title, body] = [toStored(notice.title), toStored(notice.body)];
  const audience = await models.user.findMany({
    where: audienceOf(notice),
    select: { id: true, email: true, preferences: true },
  });

  const inPortal = audience.filter((user) => channelsFor(user, kind).portal);
  await models.notification.createMany({
    data: inPortal.map((user) => ({ userId: user.id, kind, title, body, link })),
  });

  const byMail = canSendMail() ? audience.filter((user) => channelsFor(user, kind).email) : [];
  await enqueue(models, [...(await mails(models, notice, byMail)), ...(await webhookCalls(models, notice))]);
}

async function mails(models: Models, notice: Notice, people: { email: string }[]): Promise<Outgoing[]> {
  if (people.length === 0) return [];
  const portal = config().HARVEST_PUBLIC_URL;
  const subject = say(
    message("notifications.mail.subject", { site: (await siteSettings(models)).name, title: notice.title }),
  );
  const text = say(
    message("notifications.mail.text", {
      body: notice.body,
      url: portal + notice.link,
      preferencesUrl: `${portal}/account`,
    }),
  );
  const topic = { kind: notice.kind, organisationId: notice.organisationId };
  return people.map(({ email }) => ({ channel: "mail", mail: { to: email, subject, text }, topic }));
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
  return JSON.stringify({
    type,
    timestamp: new Date().toISOString(),
    title: say(title),
    body: say(body),
    url,
    data,
  });
}
