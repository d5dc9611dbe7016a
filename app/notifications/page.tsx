import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NotificationList } from "@/components/accounts/notification-list";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Notifications" };

export default async function NotificationsPage(): Promise<ReactNode> {
  await requirePageActor("publisher");
  return <NotificationList />;
}
