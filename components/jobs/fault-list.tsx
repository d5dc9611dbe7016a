import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Status } from "@/components/ui/status";
import type { FaultCount, RecordTrail } from "@/lib/model/job/job";

export function Excerpt({ children }: { children: string | null }): ReactNode {
  return (
    children && (
      <code className="bg-sunken mt-1 block rounded-md px-2 py-1.5 font-mono text-xs wrap-anywhere">
        {children}
      </code>
    )
  );
}

interface FaultProps {
  outcome: "failed" | "incomplete";
  count: number;
  records: RecordTrail[];
  /** What is wrong. */
  children: ReactNode;
  footer?: ReactNode;
}

/** One fault, with where to find the first records that have it. */
export function Fault({ outcome, count, records, children, footer }: FaultProps): ReactNode {
  const t = useTranslations();
  return (
    <div className="flex items-start gap-2 text-sm max-sm:flex-col">
      <Status
        status={outcome === "failed" ? "failed" : "partial"}
        label={t(`jobs.counts.${outcome}`, { count })}
      />
      <div className="min-w-0 grow space-y-2 wrap-anywhere">
        <p>{children}</p>
        {records.map(({ title, remoteId, place, excerpt }, index) => (
          <div key={index}>
            {title && <p className="font-medium">{title}</p>}
            <p className="text-muted text-xs">{[remoteId, place].filter(Boolean).join(" · ")}</p>
            <Excerpt>{excerpt}</Excerpt>
          </div>
        ))}
        {count > records.length && (
          <p className="text-muted text-xs">{t("staff.andMore", { count: count - records.length })}</p>
        )}
        {footer}
      </div>
    </div>
  );
}

export function FaultList({
  outcome,
  faults,
}: Pick<FaultProps, "outcome"> & { faults: FaultCount[] }): ReactNode {
  if (faults.length === 0) return null;
  return (
    <ul className="space-y-4">
      {faults.map(({ reason, count, records }) => (
        <li key={reason}>
          <Fault outcome={outcome} count={count} records={records}>
            {reason}
          </Fault>
        </li>
      ))}
    </ul>
  );
}
