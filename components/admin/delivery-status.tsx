"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import type { DeliveryView } from "@/lib/model/notifications";
import type { List } from "@/lib/model/paging";
import { useAdminList } from "./use-admin-list";

export function TestButton({ path }: { path: string }): ReactNode {
  const test = useMutation({
    mutationFn: () => api.post(path),
    onSuccess: () => toast("The test was accepted."),
    onError: toastError,
  });
  return (
    <Button size="sm" busy={test.isPending} onClick={() => test.mutate()}>
      Send a test
    </Button>
  );
}

/** Draws nothing while everything gets through. */
export function FailingDeliveries({ channel }: { channel: DeliveryView["channel"] }): ReactNode {
  const { data } = useAdminList<List<DeliveryView>>("/deliveries", { channel, limit: 1 });
  const latest = data?.items[0];
  if (!latest) return null;
  return (
    <Notice
      tone="warning"
      title={`${plural(data.total, "message")} could not be delivered yet`}
      className="mt-4"
    >
      <p>{latest.lastError}</p>
      <p>
        Next try: <RelativeTime time={latest.dueAt} />
      </p>
    </Notice>
  );
}
