import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Status } from "@/components/ui/status";

interface ReasonListProps {
  status: "skipped" | "failed";
  reasons: readonly { reason: string; count: number }[];
}

/** Why records did not become datasets, so that "0 datasets" explains itself. */
export function ReasonList({ status, reasons }: ReasonListProps): ReactNode {
  const t = useTranslations();
  if (reasons.length === 0) return null;
  return (
    <ul className="space-y-2 text-sm">
      {reasons.map(({ reason, count }) => (
        <li key={reason} className="flex items-start gap-2">
          <Status status={status} label={t(`jobs.counts.${status}`, { count })} />
          <span className="min-w-0 wrap-anywhere">{reason}</span>
        </li>
      ))}
    </ul>
  );
}
