import { History } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { JobCounts } from "@/components/jobs/job-counts";
import { useRuns } from "@/components/jobs/use-runs";
import { kindOfJob } from "@/components/jobs/wording";
import { RestoreButton } from "@/components/repositories/repository-actions";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { formatDuration, plural } from "@/lib/client/format";
import type { JobView } from "@/lib/model/job";
import type { Filter } from "./filter";

const PAGE_SIZE = 25;

const COLUMNS: TableColumn<JobView>[] = [
  { header: "Repository", wide: true, cell: (job) => <RunName job={job} /> },
  { header: "Queued", cell: (job) => <RelativeTime time={job.queuedAt} /> },
  { header: "Outcome", cell: (job) => <Status status={job.status} /> },
  {
    header: "Duration",
    numeric: true,
    className: "whitespace-nowrap",
    cell: ({ durationMs }) => (durationMs === null ? "–" : formatDuration(durationMs)),
  },
  {
    header: "Records",
    className: "md:w-2/5",
    cell: ({ counts, error }) => (
      <>
        <JobCounts counts={counts} />
        {error && <p className="text-muted line-clamp-2 text-xs wrap-anywhere">{error}</p>}
      </>
    ),
  },
];

function RunName({ job }: { job: JobView }): ReactNode {
  return (
    <>
      <Link href={`/jobs/${job.id}`} prefetch={false} className="title-link font-medium">
        {job.repositoryName}
      </Link>
      <p className="text-muted text-xs">
        {kindOfJob(job)} · {job.protocol} · {job.startedBy}
        {job.undoneAt && " · undone"}
      </p>
      {job.repositoryDeleted && (
        <div className="mt-1.5 flex items-center gap-2">
          <Status status="deleted" />
          <RestoreButton repositoryId={job.repositoryId} size="sm" />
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
  const runs = useRuns({ ...filter, offset, limit: PAGE_SIZE });

  const empty = Object.values(filter).some(Boolean) ? (
    <EmptyState icon={History} title="No run matches">
      Drop a filter or choose a longer period.
    </EmptyState>
  ) : (
    <EmptyState
      icon={History}
      title="Nothing has been harvested yet"
      action={<LinkButton href="/repositories">Go to the repositories</LinkButton>}
    >
      A run appears here as soon as it is queued.
    </EmptyState>
  );

  return (
    <div id="runs" className="scroll-mt-4">
      <Card flush title="Runs" description={runs.data && `${plural(runs.data.total, "run")}, newest first`}>
        <PagedTable
          label="Runs"
          query={runs}
          columns={COLUMNS}
          empty={empty}
          limit={PAGE_SIZE}
          offset={offset}
          onPage={onPage}
        />
      </Card>
    </div>
  );
}
