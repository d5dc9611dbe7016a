import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { STATUSES } from "@/components/ui/status";
import { TONE_FILL } from "@/components/ui/tone";
import { formatDateTime, formatDuration } from "@/lib/client/format";
import type { RunSummary } from "@/lib/model/repository";

/** Recent runs, oldest first, each as tall as it took long. The keyboard reaches them through History. */
export function RunStrip({ runs }: { runs: RunSummary[] }): ReactNode {
  if (runs.length === 0) return <span className="text-muted">None</span>;
  const longest = Math.max(1, ...runs.map(({ durationMs }) => durationMs ?? 0));

  return (
    <div className="flex h-7">
      {runs.toReversed().map(({ id, status, queuedAt, durationMs }) => {
        const { label, tone } = STATUSES[status];
        const words = `${label}, ${formatDateTime(queuedAt)}${durationMs === null ? "" : `, ${formatDuration(durationMs)}`}`;
        return (
          <Link
            key={id}
            href={`/jobs/${id}`}
            prefetch={false}
            tabIndex={-1}
            title={words}
            aria-label={words}
            className="flex items-end px-px hover:opacity-70"
          >
            <span
              className={clsx("w-1.5 rounded-xs", TONE_FILL[tone], status === "running" && "animate-pulse")}
              style={{ height: `${35 + (65 * (durationMs ?? 0)) / longest}%` }}
            />
          </Link>
        );
      })}
    </div>
  );
}
