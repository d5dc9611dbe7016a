import { randomBytes, randomUUID } from "node:crypto";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Models, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { IssuedWebhook, NewWebhook, WebhookView } from "@/lib/model/notifications";
import type { List } from "@/lib/model/paging";
import { decrypt, encrypt } from "@/lib/secrets";
import { readValue, writeValue } from "@/lib/site/stored-value";

const KEY = "webhooks";
const MOST_WEBHOOKS = 20;

export interface WebhookTarget {
  url: string;
  secret: string;
}

interface StoredWebhook extends WebhookView {
  /** The encrypted target. */
  sealed: string;
}

export async function storedWebhooks(models: Models): Promise<StoredWebhook[]> {
  return (await readValue<StoredWebhook[]>(models, KEY)) ?? [];
}

export async function findWebhookTarget(id: string): Promise<WebhookTarget | undefined> {
  const webhook = (await storedWebhooks(db)).find((webhook) => webhook.id === id);
  return webhook && (JSON.parse(decrypt(webhook.sealed)) as WebhookTarget);
}

export async function listWebhooks(): Promise<List<WebhookView>> {
  const items = (await storedWebhooks(db)).map(({ sealed, ...view }) => view);
  return { items, total: items.length };
}

export function addWebhook(actor: Actor, { url, kinds }: NewWebhook): Promise<IssuedWebhook> {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const view = { id: randomUUID(), origin: new URL(url).origin, kinds };
  return transaction(async (tx) => {
    await tx.sql.lock(KEY);
    const webhooks = await storedWebhooks(tx);
    if (webhooks.length >= MOST_WEBHOOKS) {
      throw new AppError("conflict", `A site can have at most ${MOST_WEBHOOKS} webhooks.`);
    }
    await writeValue(tx, KEY, [...webhooks, { ...view, sealed: encrypt(JSON.stringify({ url, secret })) }]);
    const summary = `Added a webhook to ${view.origin}`;
    await recordAudit(tx, actor, { action: "webhook.add", subjectId: view.id, summary, details: { kinds } });
    return { ...view, secret };
  });
}

export function removeWebhook(actor: Actor, { id }: { id: string }): Promise<void> {
  return transaction(async (tx) => {
    await tx.sql.lock(KEY);
    const webhooks = await storedWebhooks(tx);
    const removed = webhooks.find((webhook) => webhook.id === id);
    if (!removed) throw new AppError("not_found", "That webhook does not exist.");
    await writeValue(
      tx,
      KEY,
      webhooks.filter((webhook) => webhook !== removed),
    );
    const summary = `Removed the webhook to ${removed.origin}`;
    await recordAudit(tx, actor, { action: "webhook.remove", subjectId: id, summary });
  });
}
