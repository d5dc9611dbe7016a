import { History } from "lucide-react";
import Link from "next/link";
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
import { formatDuration } from "@/lib/client/format";
import type { JobView } from "@/lib/model/job";

const COLUMNS: TableColumn<JobView>[] = [
  {
    header: "Run",
    cell: (job) => (
      <>
        <Link href={`/jobs/${job.id}`} prefetch={false} className="title-link whitespace-nowrap">
          {kindOfJob(job)}
        </Link>
        <p className="text-muted text-xs">
          <RelativeTime time={job.queuedAt} />
          {job.undoneAt && ", undone"}
        </p>
      </>
    ),
  },
  { header: "Outcome", cell: (job) => <Status status={job.status} /> },
  { header: "Records", cell: (job) => <JobCounts counts={job.counts} /> },
  {
    header: "Duration",
    numeric: true,
    className: "whitespace-nowrap",
    cell: ({ durationMs }) => durationMs !== null && formatDuration(durationMs),
  },
];

export function RecentRuns({ repositoryId }: { repositoryId: string }): ReactNode {
  const jobs = useRuns({ repositoryId, limit: 5 });
  return (
    <Card
      flush
      title="Recent runs"
      actions={
        <LinkButton size="sm" href={`/history?repositoryId=${repositoryId}`} prefetch={false}>
          <History /> All runs
        </LinkButton>
      }
    >
      <Loaded query={jobs}>
        {({ items }) =>
          items.length > 0 ? (
            <Table label="Recent runs" columns={COLUMNS} rows={items} rowKey={({ id }) => id} />
          ) : (
            <EmptyState icon={History} title="No runs yet">
              An administrator queues the first one.
            </EmptyState>
          )
        }
      </Loaded>
    </Card>
  );
}
