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
} from "@/lib/model/notifications";
import { ById, listOf } from "@/lib/model/paging";
import { listFailingDeliveries, testMail, testWebhook } from "@/lib/notifications/delivery-checks";
import { listNotifications, markRead } from "@/lib/notifications/inbox";
import { readPreferences, updatePreferences } from "@/lib/notifications/preferences";
import { addWebhook, listWebhooks, removeWebhook } from "@/lib/notifications/webhooks";
import { route, type Route } from "../route";

export const notificationRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/notifications",
      summary: "List your notifications, newest first",
      access: "publisher",
      input: NotificationQuery,
      output: NotificationList,
    },
    listNotifications,
  ),
  route(
    {
      method: "POST",
      path: "/notifications/read",
      summary: "Mark your notifications as read",
      access: "publisher",
      input: MarkRead,
    },
    markRead,
  ),
  route(
    {
      method: "GET",
      path: "/notifications/preferences",
      summary: "Read which notifications you get, and how",
      access: "publisher",
      input: z.object({}),
      output: PreferencesView,
    },
    readPreferences,
  ),
  route(
    {
      method: "PATCH",
      path: "/notifications/preferences",
      summary: "Choose which notifications you get, and how",
      access: "publisher",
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
      access: "admin",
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
      access: "admin",
      input: NewWebhook,
      output: IssuedWebhook,
      status: 201,
    },
    addWebhook,
  ),
  route(
    { method: "DELETE", path: "/webhooks/{id}", summary: "Remove a webhook", access: "admin", input: ById },
    removeWebhook,
  ),
  route(
    {
      method: "POST",
      path: "/webhooks/{id}/test",
      summary: "Call a webhook now with a test message",
      access: "admin",
      input: ById,
    },
    testWebhook,
  ),
  route(
    {
      method: "POST",
      path: "/mail/test",
      summary: "Send yourself a test mail now",
      access: "admin",
      input: z.object({}),
    },
    testMail,
  ),
  route(
    {
      method: "GET",
      path: "/deliveries",
      summary: "List mail and webhook calls that failed and will be tried again",
      access: "admin",
      input: DeliveryQuery,
      output: listOf(DeliveryView),
    },
    listFailingDeliveries,
  ),
];
