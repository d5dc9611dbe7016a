"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import {
  Bell,
  CheckCheck,
  CircleCheck,
  CircleX,
  Eye,
  Gavel,
  Hand,
  Inbox,
  type LucideIcon,
  UserPlus,
} from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { toastError } from "@/components/ui/toast";
import { type Tone, TONE_TEXT, TONE_TINT } from "@/components/ui/tone";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { useUrlState } from "@/lib/client/use-url-state";
import type {
  NotificationKind,
  NotificationList as Page,
  NotificationView,
} from "@/lib/model/account/notifications";

const LIMIT = 30;

const LOOKS: Record<NotificationKind, [LucideIcon, Tone]> = {
  "job-failed": [CircleX, "danger"],
  "job-finished": [CircleCheck, "success"],
  "withdrawals-held": [Hand, "warning"],
  "table-held": [Hand, "warning"],
  "repository-submitted": [Eye, "warning"],
  "repository-verdict": [Gavel, "info"],
  "account-waiting": [UserPlus, "warning"],
  digest: [Inbox, "info"],
};

export function NotificationList(): ReactNode {
  const t = useTranslations();
  const [{ show, offset }, update] = useUrlState({ show: "all", offset: 0 });
  const page = useQuery({
    queryKey: ["notifications", show, offset],
    queryFn: () => api.get<Page>("/notifications", { unread: show === "unread", limit: LIMIT, offset }),
    placeholderData: keepPreviousData,
  });
  const markRead = useAction((id: string) => api.post("/notifications/read", { ids: [id] }), {
    onError: toastError,
  });
  const markAllRead = useAction(() => api.post("/notifications/read", {}, page.data?.etag), {
    onError: toastError,
  });

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={t("signedIn.notifications")}
        actions={
          <>
            <Button disabled={!page.data?.unread} onClick={() => markAllRead.mutate()}>
              <CheckCheck /> {t("account.notifications.markAllAsRead")}
            </Button>
            <LinkButton href="/account">{t("account.notifications.preferences")}</LinkButton>
          </>
        }
      />
      <Tabs
        label={t("account.notifications.show")}
        variant="pills"
        className="mb-4"
        value={show}
        onChange={(show) => update({ show })}
        tabs={[
          { value: "all", label: t("common.all") },
          { value: "unread", label: t("account.notifications.unread"), count: page.data?.unread },
        ]}
      />
      <Card flush>
        <Loaded query={page}>
          {({ items, total }) =>
            total === 0 ? (
              <EmptyState icon={Bell} title={t("account.notifications.emptyTitle")}>
                {t("account.notifications.emptyText")}
              </EmptyState>
            ) : (
              <>
                <ul className="divide-y">
                  {items.map((item) => (
                    <Item key={item.id} item={item} onOpen={() => markRead.mutate(item.id)} />
                  ))}
                </ul>
                <Pagination
                  total={total}
                  limit={LIMIT}
                  offset={offset}
                  onChange={(offset) => update({ offset })}
                />
              </>
            )
          }
        </Loaded>
      </Card>
    </div>
  );
}

function Item({ item, onOpen }: { item: NotificationView; onOpen: () => void }): ReactNode {
  const t = useTranslations();
  const [Icon, tone] = LOOKS[item.kind];
  return (
    <li className="flex items-start gap-3 px-4 py-3.5 text-sm sm:px-5">
      <span className={clsx("rounded-full p-2", TONE_TINT[tone], TONE_TEXT[tone])}>
        <Icon className="size-4" />
      </span>
      <div className="min-w-0 grow wrap-anywhere">
        <Link href={item.link ?? "/"} prefetch={false} className="title-link mr-2" onClick={onOpen}>
          {item.title}
        </Link>
        {!item.read && <Badge tone="accent">{t("account.notifications.new")}</Badge>}
        <p className="text-muted mt-0.5 whitespace-pre-line">{item.body}</p>
        <p className="text-muted mt-1 text-xs">
          <RelativeTime time={item.createdAt} />
        </p>
      </div>
    </li>
  );
}
