"use client";

import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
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
import { useUrlState } from "@/lib/client/use-url-state";
import type { NotificationKind, NotificationList as Page, NotificationView } from "@/lib/model/notifications";

const LIMIT = 30;

const LOOKS: Record<NotificationKind, [LucideIcon, Tone]> = {
  "job-failed": [CircleX, "danger"],
  "job-finished": [CircleCheck, "success"],
  "withdrawals-held": [Hand, "warning"],
  "repository-submitted": [Eye, "warning"],
  "repository-verdict": [Gavel, "info"],
  "account-waiting": [UserPlus, "warning"],
  digest: [Inbox, "info"],
};

export function NotificationList(): ReactNode {
  const client = useQueryClient();
  const [{ show, offset }, update] = useUrlState({ show: "all", offset: 0 });
  const page = useQuery({
    queryKey: ["notifications", show, offset],
    queryFn: () => api.get<Page>("/notifications", { unread: show === "unread", limit: LIMIT, offset }),
    placeholderData: keepPreviousData,
  });
  const markRead = useMutation({
    mutationFn: (ids?: string[]) => api.post("/notifications/read", { ids }),
    onError: toastError,
    onSettled: () => client.invalidateQueries({ queryKey: ["notifications"] }),
  });

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title="Notifications"
        actions={
          <>
            <Button disabled={!page.data?.unread} onClick={() => markRead.mutate(undefined)}>
              <CheckCheck /> Mark all as read
            </Button>
            <LinkButton href="/account">Preferences</LinkButton>
          </>
        }
      />
      <Tabs
        label="Show"
        variant="pills"
        className="mb-4"
        value={show}
        onChange={(show) => update({ show })}
        tabs={[
          { value: "all", label: "All" },
          { value: "unread", label: "Unread", count: page.data?.unread },
        ]}
      />
      <Card flush>
        <Loaded query={page}>
          {({ items, total }) =>
            total === 0 ? (
              <EmptyState icon={Bell} title="Nothing new">
                Failed harvests, reviews and other things that need you appear here.
              </EmptyState>
            ) : (
              <>
                <ul className="divide-y">
                  {items.map((item) => (
                    <Item key={item.id} item={item} onOpen={() => markRead.mutate([item.id])} />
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
        {!item.read && <Badge tone="accent">New</Badge>}
        <p className="text-muted mt-0.5 whitespace-pre-line">{item.body}</p>
        <p className="text-muted mt-1 text-xs">
          <RelativeTime time={item.createdAt} />
        </p>
      </div>
    </li>
  );
}
