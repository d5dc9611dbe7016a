import { z } from "zod";
import {
  DeliveryQuery,
  DeliveryView,
  IssuedWebhook,
  MarkRead,
  NewWebhook,
  NotificationList,
  NotificationQuery,
  PreferencesView,
  WebhookView,
} from "@/lib/model/account/notifications";
import { ById, listOf } from "@/lib/model/paging";
import { listFailingDeliveries, testMail, testWebhook } from "@/lib/notifications/delivery-checks";
import { listNotifications, markRead } from "@/lib/notifications/inbox";
import { readPreferences, updatePreferences } from "@/lib/notifications/preferences";
import { addWebhook, listWebhooks, readWebhook, removeWebhook } from "@/lib/notifications/webhooks";
import { editRoute, route, type Route } from "../route";

export const notificationRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/notifications",
      summary: "List your notifications, newest first",
      access: "account.use",
      input: NotificationQuery,
      output: NotificationList,
    },
    listNotifications,
  ),
  editRoute(
    {
      method: "POST",
      path: "/notifications/read",
      summary: "Mark your notifications as read",
      access: "account.use",
      input: MarkRead,
    },
    markRead,
  ),
  route(
    {
      method: "GET",
      path: "/notifications/preferences",
      summary: "Read which notifications you get, and how",
      access: "account.use",
      input: z.object({}),
      output: PreferencesView,
    },
    readPreferences,
  ),
  editRoute(
    {
      method: "PATCH",
      path: "/notifications/preferences",
      summary: "Choose which notifications you get, and how",
      access: "account.use",
      input: PreferencesView.pick({ preferences: true }),
      output: PreferencesView,
    },
    updatePreferences,
  ),
  route(
    {
      method: "GET",
      path: "/webhooks",
      summary: "List webhooks",
      access: "site.configure",
      input: z.object({}),
      output: listOf(WebhookView),
    },
    listWebhooks,
  ),
  route(
    {
      method: "POST",
      path: "/webhooks",
      summary: "Add a webhook",
      access: "site.configure",
      input: NewWebhook,
      output: IssuedWebhook,
      status: 201,
    },
    addWebhook,
  ),
  route(
    {
      method: "GET",
      path: "/webhooks/{id}",
      summary: "Read a webhook",
      access: "site.configure",
      input: ById,
      output: WebhookView,
    },
    readWebhook,
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/webhooks/{id}",
      summary: "Remove a webhook",
      access: "site.configure",
      input: ById,
    },
    removeWebhook,
  ),
  route(
    {
      method: "POST",
      path: "/webhooks/{id}/test",
      summary: "Call a webhook now with a test message",
      access: "site.configure",
      input: ById,
    },
    testWebhook,
  ),
  route(
    {
      method: "POST",
      path: "/mail/test",
      summary: "Send yourself a test mail now",
      access: "site.configure",
      input: z.object({}),
    },
    testMail,
  ),
  route(
    {
      method: "GET",
      path: "/deliveries",
      summary: "List mail and webhook calls that failed and will be tried again",
      access: "site.configure",
      input: DeliveryQuery,
      output: listOf(DeliveryView),
    },
    listFailingDeliveries,
  ),
];
