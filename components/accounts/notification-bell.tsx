"use client";

import { useQuery } from "@tanstack/react-query";
import { Bell } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { api } from "@/lib/client/api";
import type { NotificationList } from "@/lib/model/account/notifications";

export function NotificationBell(): ReactNode {
  const t = useTranslations();
  const { data: unread } = useQuery({
    queryKey: ["notifications", "unread"],
    queryFn: async ({ signal }) =>
      (await api.get<NotificationList>("/notifications", { limit: 1 }, signal)).unread,
    refetchInterval: 60_000,
  });
  return (
    <LinkButton
      href="/notifications"
      prefetch={false}
      variant="ghost"
      size="icon"
      className="relative"
      aria-label={unread ? t("signedIn.unreadNotifications", { count: unread }) : t("signedIn.notifications")}
    >
      <Bell className="size-5!" />
      {!!unread && (
        <span className="bg-wheat text-band absolute -top-0.5 -right-0.5 min-w-4 rounded-full px-1 text-center text-[0.6875rem] leading-4 font-semibold">
          {unread > 99 ? "99+" : unread}
        </span>
      )}
    </LinkButton>
  );
}
