"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { DeliveryView } from "@/lib/model/account/notifications";
import type { List } from "@/lib/model/paging";
import { useAdminList } from "./use-admin-list";

export function TestButton({ path }: { path: string }): ReactNode {
  const t = useTranslations();
  const test = useAction(() => api.post(path), {
    onSuccess: () => toast(t("admin.deliveries.testAccepted")),
    onError: toastError,
  });
  return (
    <Button size="sm" busy={test.isPending} onClick={() => test.mutate()}>
      {t("admin.deliveries.sendTest")}
    </Button>
  );
}

/** Draws nothing while everything gets through. */
export function FailingDeliveries({ channel }: { channel: DeliveryView["channel"] }): ReactNode {
  const t = useTranslations();
  const { data } = useAdminList<List<DeliveryView>>("/deliveries", { channel, limit: 1 });
  const latest = data?.items[0];
  if (!latest) return null;
  return (
    <Notice tone="warning" title={t("admin.deliveries.failing", { count: data.total })} className="mt-4">
      <p>{latest.lastError}</p>
      <p>{t.rich("admin.deliveries.nextTry", { time: () => <RelativeTime time={latest.dueAt} /> })}</p>
    </Notice>
  );
}
