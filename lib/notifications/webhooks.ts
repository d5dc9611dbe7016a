import { randomBytes, randomUUID } from "node:crypto";
import { z } from "zod";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Models, transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { editable } from "@/lib/editable";
import { splitSecrets } from "@/lib/http/url-secrets";
import { message } from "@/lib/messages/message";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { type IssuedWebhook, type NewWebhook, WebhookView } from "@/lib/model/account/notifications";
import { isCleartext } from "@/lib/model/cleartext";
import { AppError, invalidField } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { List } from "@/lib/model/paging";
import { decrypt, encrypt } from "@/lib/secrets";
import { readValue, writeValue } from "@/lib/site/stored-value";

const KEY = "webhooks";
const MOST_WEBHOOKS = 20;

const WebhookTarget = z.object({ url: z.string(), secret: z.string() });
type WebhookTarget = z.infer<typeof WebhookTarget>;

/** `sealed` is the encrypted target. */
const StoredWebhook = WebhookView.omit({ etag: true }).extend({ sealed: z.string() });
type StoredWebhook = z.infer<typeof StoredWebhook>;

const EDITABLE = editable<StoredWebhook>(
  ({ origin }) => message("notifications.webhook.subject", { origin }),
  { kinds: message("notifications.webhook.events") },
);

export async function storedWebhooks(models: Models): Promise<StoredWebhook[]> {
  return (await readValue(models, KEY, z.array(StoredWebhook))) ?? [];
}

export async function findWebhookTarget(id: string): Promise<WebhookTarget> {
  return parseJsonColumn(WebhookTarget, decrypt(pick(await storedWebhooks(db), id).sealed));
}

export async function listWebhooks(actor: Actor): Promise<List<WebhookView>> {
  authorise(actor, "site.configure");
  const items = (await storedWebhooks(db)).map(viewOf);
  return { items, total: items.length };
}

export async function readWebhook(actor: Actor, { id }: { id: string }): Promise<WebhookView> {
  authorise(actor, "site.configure");
  return viewOf(pick(await storedWebhooks(db), id));
}

export function requireSafeAddress(url: string): void {
  if (isCleartext(new URL(url)) && splitSecrets(url).credentials.length > 0) {
    throw invalidField("url", message("notifications.webhook.needsHttps"));
  }
}

export async function addWebhook(actor: Actor, { url, kinds }: NewWebhook): Promise<IssuedWebhook> {
  authorise(actor, "site.configure");
  requireSafeAddress(url);
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const sealed = encrypt(JSON.stringify({ url, secret }));
  const added = { id: randomUUID(), origin: new URL(url).origin, kinds, sealed };
  return transaction(async (tx) => {
    await tx.sql.lock(KEY);
    const webhooks = await storedWebhooks(tx);
    if (webhooks.length >= MOST_WEBHOOKS) {
      throw new AppError("conflict", message("notifications.webhook.tooMany", { most: MOST_WEBHOOKS }));
    }
    await writeValue(tx, KEY, [...webhooks, added]);
    const summary = message("notifications.audit.webhookAdded", { origin: added.origin });
    await recordAudit(tx, actor, { action: "webhook.add", subjectId: added.id, summary, details: { kinds } });
    return { ...viewOf(added), secret };
  });
}

export async function removeWebhook(actor: Actor, { id }: { id: string }, ifMatch?: IfMatch): Promise<void> {
  authorise(actor, "site.configure");
  return transaction(async (tx) => {
    await tx.sql.lock(KEY);
    const webhooks = await storedWebhooks(tx);
    const removed = pick(webhooks, id);
    EDITABLE.requireUnchanged(removed, ifMatch);
    await writeValue(
      tx,
      KEY,
      webhooks.filter((webhook) => webhook !== removed),
    );
    const summary = message("notifications.audit.webhookRemoved", { origin: removed.origin });
    await recordAudit(tx, actor, { action: "webhook.remove", subjectId: id, summary });
  });
}

function pick(webhooks: StoredWebhook[], id: string): StoredWebhook {
  const webhook = webhooks.find((webhook) => webhook.id === id);
  if (!webhook) throw new AppError("not_found", message("notifications.webhook.notFound"));
  return webhook;
}

function viewOf(webhook: StoredWebhook): WebhookView {
  const { sealed, ...shown } = webhook;
  return { ...shown, etag: EDITABLE.etag(webhook) };
}
