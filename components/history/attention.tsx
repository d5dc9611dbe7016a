import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import { formatNumber } from "@/lib/client/format";
import type { Dashboard } from "@/lib/model/history";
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
  const { failing, overdue, queue } = dashboard;
  const repository = ({ id, name }: { id: string; name: string }): Omit<Line, "value"> => ({
    key: id,
    label: to(`/repositories/${id}`, name, "title-link"),
  });
  const live = (status: "running" | "queued", label: string): Line => ({
    key: status,
    label,
    value: to(now({ status }), formatNumber(queue[status])),
  });

  return (
    <div className="grid gap-5 lg:grid-cols-3">
      <Lines
        title="Most failing"
        empty="No run failed in this period."
        lines={failing.map((row) => ({
          ...repository(row),
          value: (
            <>
              {row.failed > 0 &&
                to(
                  inPeriod({ repositoryId: row.id, status: "failed" }),
                  `${formatNumber(row.failed)} failed`,
                )}
              {row.partial > 0 &&
                to(
                  inPeriod({ repositoryId: row.id, status: "partial" }),
                  `${formatNumber(row.partial)} with errors`,
                )}
            </>
          ),
        }))}
      />
      <Lines
        title="Overdue"
        empty="No repository has waited over an hour for its turn."
        lines={overdue.map((row) => ({ ...repository(row), value: <RelativeTime time={row.eligibleAt} /> }))}
      />
      <Lines
        title="The queue now"
        empty="Nothing is running or waiting."
        lines={
          queue.running + queue.queued === 0
            ? []
            : [
                live("running", "Running"),
                live("queued", "Waiting"),
                ...(queue.oldestQueuedAt
                  ? [
                      {
                        key: "oldest",
                        label: "The oldest was queued",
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
