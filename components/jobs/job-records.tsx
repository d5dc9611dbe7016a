import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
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
import { useFormat } from "@/lib/client/format";
import { useUrlState } from "@/lib/client/use-url-state";
import type { JobDetail, JobRecordView, RecordOutcome } from "@/lib/model/job/job";
import type { List } from "@/lib/model/paging";
import { Excerpt } from "./fault-list";
import { isLive, outcomeLabel } from "./wording";

const PAGE_SIZE = 20;
const OUTCOMES: RecordOutcome[] = ["added", "updated", "withdrawn", "held", "skipped", "failed"];

function RecordCell({ record }: { record: JobRecordView }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { title, remoteId, datasetId, originalUrl, message, returned, changes, outcome, place, excerpt } =
    record;
  const name = title ?? remoteId ?? t("jobs.records.unidentified");
  const summary =
    outcome === "added"
      ? t("jobs.records.fieldCount", { count: changes.length })
      : t("jobs.records.changed", {
          fields: format.list(changes.map(({ field }) => t(`terms.fields.${field}`))),
        });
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
        {title && remoteId && <span className="font-mono">{remoteId}</span>}
        {place && <span>{place}</span>}
        {originalUrl && (
          <a href={originalUrl} rel="noreferrer" className="link inline-flex items-center gap-1">
            {t("jobs.records.atSource")} <ExternalLink className="size-3" />
          </a>
        )}
      </p>
      {returned && <p>{t("jobs.records.returned")}</p>}
      {message && <p>{message}</p>}
      {record.hold && <p>{t(`jobs.records.holdDecided.${record.hold.verdict}`, { by: record.hold.by })}</p>}
      <Excerpt>{excerpt}</Excerpt>
      {changes.length > 0 && (
        <Disclosure summary={summary}>
          <FieldDiff changes={changes} />
        </Disclosure>
      )}
    </div>
  );
}

function NoRecords({ job }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
  if (job.pruned)
    return <EmptyState title={t("jobs.records.prunedTitle")}>{t("jobs.records.prunedText")}</EmptyState>;
  if (isLive(job)) return <EmptyState title={t("jobs.records.noRecordsYet")} />;
  return <EmptyState title={t("jobs.records.emptyTitle")}>{t("jobs.records.emptyText")}</EmptyState>;
}

export function JobRecords({ job }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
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
    label: outcomeLabel(t, value, job.dryRun),
    count: job.counts[value],
  }));
  const columns: TableColumn<JobRecordView>[] = [
    { header: t("jobs.records.record"), wide: true, cell: (record) => <RecordCell record={record} /> },
    {
      header: t("staff.outcome"),
      wide: true,
      className: "md:w-0",
      cell: (record) => (
        <Status status={record.outcome} label={outcomeLabel(t, record.outcome, job.dryRun)} />
      ),
    },
  ];

  return (
    <div id="records" className="scroll-mt-4">
      <Card
        flush
        title={t("staff.records")}
        actions={
          tabs.length > 0 && (
            <Tabs
              label={t("staff.outcome")}
              variant="pills"
              tabs={[{ value: "", label: t("common.all") }, ...tabs]}
              value={outcome}
              onChange={(value) => setState({ outcome: value })}
            />
          )
        }
      >
        <PagedTable
          label={t("staff.records")}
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
