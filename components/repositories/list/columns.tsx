import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { useCan } from "@/components/shell/permissions";
import { RelativeTime } from "@/components/ui/relative-time";
import { Status } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { useFormat } from "@/lib/client/format";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { NextRun } from "../next-run";
import { QueueButton, RestoreButton, ScheduleSwitch } from "../repository-actions";
import { RepositoryMenu } from "../repository-menu";
import { RunStrip } from "../run-strip";
import { hostOf } from "../wording";

interface ColumnContext {
  can: ReturnType<typeof useCan>;
  selectAll: ReactNode;
  select: (repository: RepositoryView) => ReactNode;
}

const Aside = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="text-muted mt-0.5 text-xs">{children}</p>
);

export function useRepositoryColumns({
  can,
  selectAll,
  select,
}: ColumnContext): TableColumn<RepositoryView>[] {
  const t = useTranslations();
  const format = useFormat();
  return [
    {
      header: t("common.repository"),
      wide: true,
      className: "md:min-w-56",
      headerCell: (
        <div className="flex items-center gap-3">
          {selectAll} {t("common.repository")}
        </div>
      ),
      cell: (row) => (
        <div className="flex gap-3">
          {select(row)}
          <div className="min-w-0 wrap-anywhere">
            <Link href={`/repositories/${row.id}`} prefetch={false} className="title-link">
              {row.name}
            </Link>
            <Aside>
              {[
                row.protocol.toUpperCase(),
                hostOf(row),
                ...(can("repository.read") ? [row.organisationName] : []),
              ].join(" · ")}
            </Aside>
          </div>
        </div>
      ),
    },
    { header: t("staff.status"), cell: (row) => <Status status={row.status} /> },
    {
      header: t("common.datasets"),
      numeric: true,
      cell: (row) => (
        <Link href={`/repositories/${row.id}?tab=datasets`} prefetch={false} className="title-link">
          {format.number(row.datasets)}
        </Link>
      ),
    },
    {
      header: t("repositories.recentRuns"),
      className: "max-lg:hidden",
      cell: (row) => <RunStrip runs={row.recentRuns} />,
    },
    {
      header: t("repositories.lastSuccess"),
      cell: ({ lastSuccessAt, lastAttemptAt }) => (
        <>
          <RelativeTime time={lastSuccessAt} />
          {lastAttemptAt !== lastSuccessAt && (
            <Aside>
              {t.rich("repositories.list.tried", { time: () => <RelativeTime time={lastAttemptAt} /> })}
            </Aside>
          )}
        </>
      ),
    },
    {
      header: t("repositories.nextRun"),
      className: "lg:whitespace-nowrap",
      cell: (row) => (
        <>
          <NextRun repository={row} />
          <Aside>{t(`staff.frequencies.${row.frequency}`)}</Aside>
        </>
      ),
    },
    {
      header: t("staff.actions"),
      hideHeader: true,
      headerCell: <div className="pr-4 text-right">{t("repositories.onSchedule")}</div>,
      cell: (row) => (
        <div className="-my-2 flex items-center justify-end gap-1">
          {row.deletedAt ? (
            <RestoreButton repository={row} size="sm" />
          ) : (
            <>
              {can("repository.accept") && row.state === "pending" && (
                <QueueButton repository={row} size="sm" />
              )}
              {(row.state === "accepted" || row.paused) && <ScheduleSwitch repository={row} />}
              <RepositoryMenu repository={row} />
            </>
          )}
        </div>
      ),
    },
  ];
}
