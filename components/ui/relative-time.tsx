"use client";

import type { ReactNode } from "react";
import { formatDate, formatDateTime, formatRelative } from "@/lib/client/format";
import { useNow } from "@/lib/client/use-now";

/** "3 h ago", with the exact time on hover. The server draws the date. */
export function RelativeTime({ time }: { time: string | null | undefined }): ReactNode {
  const now = useNow();
  if (!time) return <span className="text-muted">Never</span>;
  return (
    <time dateTime={time} title={formatDateTime(time)} className="whitespace-nowrap">
      {now === undefined ? formatDate(time) : formatRelative(time, now)}
    </time>
  );
}
