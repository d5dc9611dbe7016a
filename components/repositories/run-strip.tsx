import clsx from "clsx";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { STATUSES } from "@/components/ui/status";
import { TONE_FILL } from "@/components/ui/tone";
import { useFormat } from "@/lib/client/format";
import type { RunSummary } from "@/lib/model/repository/repository";

/**
 * Recent runs, oldest first, each as tall as it took long. A re-import, which says nothing of the source, is pale.
 * The keyboard reaches them through History.
 */
export function RunStrip({ runs }: { runs: RunSummary[] }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  if (runs.length === 0) return <span className="text-muted">{t("common.none")}</span>;
  const longest = Math.max(1, ...runs.map(({ durationMs }) => durationMs ?? 0));

  return (
    <div className="flex h-7">
      {runs.toReversed().map(({ id, status, queuedAt, durationMs, reimport, undone }) => {
        const shown = undone ? "undone" : status;
        const { tone } = STATUSES[shown];
        const words = t("repositories.runSummary", {
          isReimport: String(reimport),
          status: t(`terms.statuses.${shown}`),
          time: format.dateTime(queuedAt),
          hasEnded: String(durationMs !== null),
          duration: format.duration(durationMs ?? 0),
        });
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
              className={clsx(
                "w-1.5 rounded-xs",
                TONE_FILL[tone],
                reimport && "opacity-40",
                status === "running" && "animate-pulse",
              )}
              style={{ height: `${35 + (65 * (durationMs ?? 0)) / longest}%` }}
            />
          </Link>
        );
      })}
    </div>
  );
}
