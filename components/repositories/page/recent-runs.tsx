import { History } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { JobCounts } from "@/components/jobs/job-counts";
import { useRuns } from "@/components/jobs/use-runs";
import { kindOfJob } from "@/components/jobs/wording";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { Table, type TableColumn } from "@/components/ui/table";
import { useFormat } from "@/lib/client/format";
import type { JobView } from "@/lib/model/job/job";

function useColumns(): TableColumn<JobView>[] {
  const t = useTranslations();
  const format = useFormat();
  return [
    {
      header: t("staff.run"),
      cell: (job) => (
        <>
          <Link href={`/jobs/${job.id}`} prefetch={false} className="title-link whitespace-nowrap">
            {kindOfJob(t, job)}
          </Link>
          <p className="text-muted text-xs">
            {t.rich("repositories.page.runTime", {
              isUndone: String(job.undoneAt !== null),
              time: () => <RelativeTime time={job.queuedAt} />,
            })}
          </p>
        </>
      ),
    },
    { header: t("staff.outcome"), cell: (job) => <Status status={job.status} /> },
    { header: t("staff.records"), cell: (job) => <JobCounts job={job} /> },
    {
      header: t("staff.duration"),
      numeric: true,
      className: "whitespace-nowrap",
      cell: ({ durationMs }) => durationMs !== null && format.duration(durationMs),
    },
  ];
}

export function RecentRuns({ repositoryId }: { repositoryId: string }): ReactNode {
  const t = useTranslations();
  const columns = useColumns();
  const jobs = useRuns({ repositoryId, limit: 5 });
  return (
    <Card
      flush
      title={t("repositories.recentRuns")}
      actions={
        <LinkButton size="sm" href={`/history?repositoryId=${repositoryId}`} prefetch={false}>
          <History /> {t("repositories.page.allRuns")}
        </LinkButton>
      }
    >
      <Loaded query={jobs}>
        {({ items }) =>
          items.length > 0 ? (
            <Table
              label={t("repositories.recentRuns")}
              columns={columns}
              rows={items}
              rowKey={({ id }) => id}
            />
          ) : (
            <EmptyState icon={History} title={t("repositories.page.noRunsTitle")}>
              {t("repositories.page.noRunsText")}
            </EmptyState>
          )
        }
      </Loaded>
    </Card>
  );
}
