import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Etag } from "../etag";
import { Flag, Id, listOf, Paging } from "../paging";
import { WebAddress } from "../site/site";

export const NotificationKind = z.enum([
  "job-failed",
  "withdrawals-held",
  "table-held",
  "repository-submitted",
  "repository-verdict",
  "account-waiting",
  "digest",
  "job-finished",
]);
export type NotificationKind = z.infer<typeof NotificationKind>;

export const Channels = z.object({ portal: z.boolean(), email: z.boolean() });
export type Channels = z.infer<typeof Channels>;

export const Preferences = z.partialRecord(NotificationKind, Channels);
export type Preferences = z.infer<typeof Preferences>;

export const PreferencesView = z.object({
  preferences: Preferences.describe("One entry for each kind that the caller's role receives"),
  mailAvailable: z.boolean(),
  etag: Etag,
});
export type PreferencesView = z.infer<typeof PreferencesView>;

export const NotificationView = z.object({
  id: z.string(),
  kind: NotificationKind,
  title: z.string(),
  body: z.string(),
  link: z.string().nullable(),
  createdAt: z.iso.datetime(),
  read: z.boolean(),
});
export type NotificationView = z.infer<typeof NotificationView>;

export const NotificationQuery = Paging.extend({ unread: Flag.default(false).describe("Only unread ones") });
export const NotificationList = listOf(NotificationView).extend({ unread: z.number(), etag: Etag });
export type NotificationList = z.infer<typeof NotificationList>;

export const MarkRead = z.object({ ids: z.array(Id).max(1000).optional().describe("Leave out for all") });

export const NewWebhook = z.object({
  url: WebAddress,
  kinds: z.array(NotificationKind).min(1, saying(message("model.input.noEvents"))),
});
export type NewWebhook = z.infer<typeof NewWebhook>;

export const WebhookView = z.object({
  id: z.string(),
  origin: z.string().describe("The rest of the address may be a secret, so it is never shown again"),
  kinds: z.array(NotificationKind),
  etag: Etag,
});
export type WebhookView = z.infer<typeof WebhookView>;

export const IssuedWebhook = WebhookView.extend({
  secret: z.string().describe("Signs each call; shown only now"),
});
export type IssuedWebhook = z.infer<typeof IssuedWebhook>;

export const DeliveryChannel = z.enum(["mail", "webhook"]);
export const DeliveryQuery = Paging.extend({ channel: DeliveryChannel.optional() });
export type DeliveryQuery = z.infer<typeof DeliveryQuery>;

export const DeliveryView = z.object({
  id: z.string(),
  channel: DeliveryChannel,
  attempts: z.number(),
  dueAt: z.iso.datetime(),
  lastError: z.string().nullable(),
});
export type DeliveryView = z.infer<typeof DeliveryView>;
