import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { NotificationList } from "@/components/accounts/notification-list";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("signedIn.notifications"));

export default async function NotificationsPage(): Promise<ReactNode> {
  await requirePageActor("account.use");
  return <NotificationList />;
}
