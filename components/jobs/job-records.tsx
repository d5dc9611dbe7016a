import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { FieldDiff } from "@/components/ui/field-diff";
import { PagedTable } from "@/components/ui/paged-table";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { Tabs } from "@/components/ui/tabs";
import { api } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import { useUrlState } from "@/lib/client/use-url-state";
import { FIELD_LABELS } from "@/lib/model/field-labels";
import type { JobDetail, JobRecordView, RecordOutcome } from "@/lib/model/job";
import type { List } from "@/lib/model/paging";
import { isLive, outcomeLabel } from "./wording";

const PAGE_SIZE = 20;
const OUTCOMES: RecordOutcome[] = ["added", "updated", "withdrawn", "held", "skipped", "failed"];

function RecordCell({ record }: { record: JobRecordView }): ReactNode {
  const { title, remoteId, datasetId, originalUrl, message, returned, changes, outcome } = record;
  const name = title ?? remoteId ?? "A record without an identifier";
  const summary =
    outcome === "added"
      ? plural(changes.length, "field")
      : `Changed: ${changes.map(({ field }) => FIELD_LABELS[field]).join(", ")}`;
  return (
    <div className="space-y-0.5 wrap-anywhere">
      {datasetId ? (
        <Link href={`/datasets/${datasetId}`} prefetch={false} className="title-link">
          {name}
        </Link>
      ) : (
        <p className="font-medium">{name}</p>
      )}
      <p className="text-muted flex flex-wrap gap-x-3 text-xs">
        {title && <span className="font-mono">{remoteId}</span>}
        {originalUrl && (
          <a href={originalUrl} rel="noreferrer" className="link inline-flex items-center gap-1">
            At the source <ExternalLink className="size-3" />
          </a>
        )}
      </p>
      {returned && <p>It had been withdrawn, and came back.</p>}
      {message && <p>{message}</p>}
      {changes.length > 0 && (
        <Disclosure summary={summary}>
          <FieldDiff changes={changes} />
        </Disclosure>
      )}
    </div>
  );
}

function NoRecords({ job }: { job: JobDetail }): ReactNode {
  if (job.pruned)
    return (
      <EmptyState title="The records are no longer kept">The counts above stay in the history.</EmptyState>
    );
  if (isLive(job)) return <EmptyState title="No records yet" />;
  return <EmptyState title="No records to list">Unchanged records are counted, but not listed.</EmptyState>;
}

export function JobRecords({ job }: { job: JobDetail }): ReactNode {
  const [{ outcome, offset }, setState] = useUrlState({ outcome: "", offset: 0 });
  const records = useQuery({
    // The job's own polling moves these figures, which brings the records along.
    queryKey: ["jobs", job.id, "records", outcome, offset, job.status, job.processed],
    queryFn: () =>
      api.get<List<JobRecordView>>(`/jobs/${job.id}/records`, { outcome, offset, limit: PAGE_SIZE }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const tabs = OUTCOMES.filter((value) => job.counts[value] > 0 || value === outcome).map((value) => ({
    value,
    label: outcomeLabel(value, job.dryRun),
    count: job.counts[value],
  }));
  const columns: TableColumn<JobRecordView>[] = [
    { header: "Record", wide: true, cell: (record) => <RecordCell record={record} /> },
    {
      header: "Outcome",
      wide: true,
      className: "md:w-0",
      cell: (record) => <Status status={record.outcome} label={outcomeLabel(record.outcome, job.dryRun)} />,
    },
  ];

  return (
    <div id="records" className="scroll-mt-4">
      <Card
        flush
        title="Records"
        actions={
          tabs.length > 0 && (
            <Tabs
              label="Outcome"
              variant="pills"
              tabs={[{ value: "", label: "All" }, ...tabs]}
              value={outcome}
              onChange={(value) => setState({ outcome: value })}
            />
          )
        }
      >
        <PagedTable
          label="Records"
          query={records}
          columns={columns}
          empty={<NoRecords job={job} />}
          limit={PAGE_SIZE}
          offset={offset}
          onPage={setState}
        />
      </Card>
    </div>
  );
}
