import Link from "next/link";
import type { ReactNode } from "react";
import { RelativeTime } from "@/components/ui/relative-time";
import { Status } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { formatNumber } from "@/lib/client/format";
import { FREQUENCY_LABELS } from "@/lib/model/frequency";
import type { RepositoryView } from "@/lib/model/repository";
import { NextRun } from "../next-run";
import { QueueButton, RestoreButton, ScheduleSwitch } from "../repository-actions";
import { RepositoryMenu } from "../repository-menu";
import { RunStrip } from "../run-strip";
import { hostOf } from "../wording";

interface ColumnContext {
  isAdmin: boolean;
  selectAll: ReactNode;
  select: (repository: RepositoryView) => ReactNode;
}

const Aside = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="text-muted mt-0.5 text-xs">{children}</p>
);

export function repositoryColumns({
  isAdmin,
  selectAll,
  select,
}: ColumnContext): TableColumn<RepositoryView>[] {
  return [
    {
      header: "Repository",
      wide: true,
      className: "md:min-w-56",
      headerCell: <div className="flex items-center gap-3">{selectAll} Repository</div>,
      cell: (row) => (
        <div className="flex gap-3">
          {select(row)}
          <div className="min-w-0 wrap-anywhere">
            <Link href={`/repositories/${row.id}`} prefetch={false} className="title-link">
              {row.name}
            </Link>
            <Aside>
              {[row.protocol.toUpperCase(), hostOf(row), ...(isAdmin ? [row.organisationName] : [])].join(
                " · ",
              )}
            </Aside>
          </div>
        </div>
      ),
    },
    { header: "Status", cell: (row) => <Status status={row.status} /> },
    {
      header: "Datasets",
      numeric: true,
      cell: (row) => (
        <Link href={`/repositories/${row.id}?tab=datasets`} prefetch={false} className="title-link">
          {formatNumber(row.datasets)}
        </Link>
      ),
    },
    { header: "Recent runs", className: "max-lg:hidden", cell: (row) => <RunStrip runs={row.recentRuns} /> },
    {
      header: "Last success",
      cell: ({ lastSuccessAt, lastAttemptAt }) => (
        <>
          <RelativeTime time={lastSuccessAt} />
          {lastAttemptAt !== lastSuccessAt && (
            <Aside>
              Tried <RelativeTime time={lastAttemptAt} />
            </Aside>
          )}
        </>
      ),
    },
    {
      header: "Next run",
      className: "lg:whitespace-nowrap",
      cell: (row) => (
        <>
          <NextRun repository={row} />
          <Aside>{FREQUENCY_LABELS[row.frequency]}</Aside>
        </>
      ),
    },
    {
      header: "Actions",
      hideHeader: true,
      headerCell: <div className="pr-4 text-right">On schedule</div>,
      cell: (row) => (
        <div className="-my-2 flex items-center justify-end gap-1">
          {row.deletedAt ? (
            <RestoreButton repositoryId={row.id} size="sm" />
          ) : (
            <>
              {isAdmin && row.state === "pending" && <QueueButton repository={row} size="sm" />}
              {(row.state === "accepted" || row.paused) && <ScheduleSwitch repository={row} />}
              <RepositoryMenu repository={row} isAdmin={isAdmin} />
            </>
          )}
        </div>
      ),
    },
  ];
}
