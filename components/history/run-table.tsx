import { History } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { JobCounts } from "@/components/jobs/job-counts";
import { useRuns } from "@/components/jobs/use-runs";
import { kindOfJob } from "@/components/jobs/wording";
import { RestoreButtonById } from "@/components/repositories/repository-actions";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { useFormat } from "@/lib/client/format";
import type { JobView } from "@/lib/model/job/job";
import type { Filter } from "./filter";

const PAGE_SIZE = 25;

function useColumns(): TableColumn<JobView>[] {
  const t = useTranslations();
  const format = useFormat();
  return [
    { header: t("common.repository"), wide: true, cell: (job) => <RunName job={job} /> },
    { header: t("staff.queued"), cell: (job) => <RelativeTime time={job.queuedAt} /> },
    { header: t("staff.outcome"), cell: (job) => <Status status={job.status} /> },
    {
      header: t("staff.duration"),
      numeric: true,
      className: "whitespace-nowrap",
      cell: ({ durationMs }) => (durationMs === null ? "–" : format.duration(durationMs)),
    },
    {
      header: t("staff.records"),
      className: "md:w-2/5",
      cell: (job) => (
        <>
          <JobCounts job={job} />
          {job.error && <p className="text-muted line-clamp-2 text-xs wrap-anywhere">{job.error}</p>}
        </>
      ),
    },
  ];
}

function RunName({ job }: { job: JobView }): ReactNode {
  const t = useTranslations();
  return (
    <>
      <Link href={`/jobs/${job.id}`} prefetch={false} className="title-link font-medium">
        {job.repositoryName}
      </Link>
      <p className="text-muted text-xs">
        {kindOfJob(t, job)} · {job.protocol} · {job.startedBy}
        {job.undoneAt && ` · ${t("history.runs.undone")}`}
      </p>
      {job.repositoryDeleted && (
        <div className="mt-1.5 flex items-center gap-2">
          <Status status="deleted" />
          <RestoreButtonById repositoryId={job.repositoryId} size="sm" />
        </div>
      )}
    </>
  );
}

export function RunTable({
  filter,
  offset,
  onPage,
}: {
  filter: Filter;
  offset: number;
  onPage: (changes: { offset: number }) => void;
}): ReactNode {
  const t = useTranslations();
  const columns = useColumns();
  const runs = useRuns({ ...filter, offset, limit: PAGE_SIZE });

  const empty = Object.values(filter).some(Boolean) ? (
    <EmptyState icon={History} title={t("history.runs.noMatchTitle")}>
      {t("history.runs.noMatchText")}
    </EmptyState>
  ) : (
    <EmptyState
      icon={History}
      title={t("history.runs.emptyTitle")}
      action={<LinkButton href="/repositories">{t("history.runs.goToRepositories")}</LinkButton>}
    >
      {t("history.runs.emptyText")}
    </EmptyState>
  );

  return (
    <div id="runs" className="scroll-mt-4">
      <Card
        flush
        title={t("staff.runs")}
        description={runs.data && t("history.runs.count", { count: runs.data.total })}
      >
        <PagedTable
          label={t("staff.runs")}
          query={runs}
          columns={columns}
          empty={empty}
          limit={PAGE_SIZE}
          offset={offset}
          onPage={onPage}
        />
      </Card>
    </div>
  );
}
