"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useFormat } from "@/lib/client/format";
import { useNow } from "@/lib/client/use-now";

/** "3 h ago", with the exact time on hover. The server draws the date. */
export function RelativeTime({ time }: { time: string | null | undefined }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const now = useNow();
  if (!time) return <span className="text-muted">{t("common.never")}</span>;
  return (
    <time dateTime={time} title={format.dateTime(time)} className="whitespace-nowrap">
      {now === undefined ? format.date(time) : format.relative(time, now)}
    </time>
  );
}
