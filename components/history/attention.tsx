import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import { useFormat } from "@/lib/client/format";
import type { Dashboard } from "@/lib/model/job/history";
import type { RowsLink } from "./filter";

interface Line {
  key: string;
  label: ReactNode;
  value: ReactNode;
}

function Lines({ title, lines, empty }: { title: string; lines: Line[]; empty: string }): ReactNode {
  return (
    <Card title={title}>
      {lines.length === 0 ? (
        <p className="text-muted text-sm">{empty}</p>
      ) : (
        <ul className="space-y-2 text-sm">
          {lines.map(({ key, label, value }) => (
            <li key={key} className="flex justify-between gap-4">
              <span className="min-w-0 truncate">{label}</span>
              <span className="flex shrink-0 gap-3 tabular-nums">{value}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

const to = (href: string, text: string, className = "link"): ReactNode => (
  <Link href={href} prefetch={false} className={className}>
    {text}
  </Link>
);

/** What needs someone's eye: the worst sources, the late ones, and the queue. */
export function Attention({
  dashboard,
  inPeriod,
  now,
}: {
  dashboard: Dashboard;
  inPeriod: RowsLink;
  now: RowsLink;
}): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { failing, overdue, queue } = dashboard;
  const repository = ({ id, name }: { id: string; name: string }): Omit<Line, "value"> => ({
    key: id,
    label: to(`/repositories/${id}`, name, "title-link"),
  });
  const live = (status: "running" | "queued", label: string): Line => ({
    key: status,
    label,
    value: to(now({ status }), format.number(queue[status])),
  });

  return (
    <div className="grid gap-5 lg:grid-cols-3">
      <Lines
        title={t("history.attention.mostFailing")}
        empty={t("history.attention.noneFailing")}
        lines={failing.map((row) => ({
          ...repository(row),
          value: (
            <>
              {row.failed > 0 &&
                to(
                  inPeriod({ repositoryId: row.id, status: "failed" }),
                  t("jobs.counts.failed", { count: row.failed }),
                )}
              {row.partial > 0 &&
                to(
                  inPeriod({ repositoryId: row.id, status: "partial" }),
                  t("jobs.counts.withErrors", { count: row.partial }),
                )}
            </>
          ),
        }))}
      />
      <Lines
        title={t("history.attention.overdue")}
        empty={t("history.attention.noneOverdue")}
        lines={overdue.map((row) => ({ ...repository(row), value: <RelativeTime time={row.eligibleAt} /> }))}
      />
      <Lines
        title={t("history.attention.queueNow")}
        empty={t("history.attention.emptyQueue")}
        lines={
          queue.running + queue.queued === 0
            ? []
            : [
                live("running", t("terms.statuses.running")),
                live("queued", t("terms.statuses.waiting")),
                ...(queue.oldestQueuedAt
                  ? [
                      {
                        key: "oldest",
                        label: t("history.attention.oldestQueued"),
                        value: <RelativeTime time={queue.oldestQueuedAt} />,
                      },
                    ]
                  : []),
              ]
        }
      />
    </div>
  );
}
