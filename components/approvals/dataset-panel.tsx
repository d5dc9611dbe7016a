import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { gapsOf } from "@/components/repositories/wording";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { FieldDiff } from "@/components/ui/field-diff";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useFormat } from "@/lib/client/format";
import type { DatasetField } from "@/lib/model/dataset/dataset";
import type { StaffDataset, StaffDatasetDetail, Waiting } from "@/lib/model/dataset/review";
import { OriginalChanges } from "./original-changes";
import { useDatasetDetail } from "./queries";
import { RecordFacts } from "./record-facts";

interface DatasetPanelProps {
  dataset: StaffDataset;
  waiting: Waiting;
  onOnlyRun?: (jobId: string) => void;
  /** The buttons that decide. */
  children: ReactNode;
}

export function DatasetPanel({ dataset, waiting, onOnlyRun, children }: DatasetPanelProps): ReactNode {
  const t = useTranslations();
  const { id, title, repositoryId, jobId, revisedAt, rejection } = dataset;
  const gaps = gapsOf(t, dataset);
  return (
    <>
      <div className="flex flex-wrap gap-2">{children}</div>
      <div>
        <h2 dir="auto" className="text-lg leading-snug font-semibold wrap-anywhere max-lg:sr-only">
          {title}
        </h2>
        <p className="flex flex-wrap gap-x-4 gap-y-1 lg:mt-1">
          <Link prefetch={false} className="link" href={`/datasets/${id}`}>
            {t("approvals.panel.datasetPage")}
          </Link>
          {jobId && (
            <>
              <Link prefetch={false} className="link" href={`/repositories/${repositoryId}`}>
                {t("common.repository")}
              </Link>
              <Link prefetch={false} className="link" href={`/jobs/${jobId}`}>
                {t("staff.harvestRun")}
              </Link>
              {onOnlyRun && waiting !== "held" && (
                <button type="button" className="link" onClick={() => onOnlyRun(jobId)}>
                  {t("approvals.panel.onlyThisRun")}
                </button>
              )}
            </>
          )}
        </p>
      </div>
      {waiting === "held" && <Notice tone="warning">{t("approvals.panel.held")}</Notice>}
      {rejection && (
        <Notice
          quiet
          tone="neutral"
          title={
            rejection.by
              ? t("approvals.panel.rejectedBy", { name: rejection.by })
              : t("approvals.panel.rejectedByUnknown")
          }
        >
          {rejection.reason ?? t("staff.noReason")}
        </Notice>
      )}
      {gaps.length > 0 && (
        <ul aria-label={t("staff.gaps")} className="flex flex-wrap gap-1.5">
          {gaps.map((gap) => (
            <li key={gap}>
              <Badge tone="warning">{gap}</Badge>
            </li>
          ))}
        </ul>
      )}
      <Loaded query={useDatasetDetail(dataset)}>
        {(detail) => (
          <>
            {detail.revisedAt !== revisedAt && (
              <Notice tone="warning">{t("approvals.panel.changedAgain")}</Notice>
            )}
            <Contents detail={detail} waiting={waiting} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Contents({ detail, waiting }: { detail: StaffDatasetDetail; waiting: Waiting }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const overridden = (Object.keys(detail.overrides) as DatasetField[]).map((field) =>
    t(`terms.fields.${field}`),
  );
  return (
    <>
      {overridden.length > 0 && (
        <Notice>{t("approvals.panel.overridden", { fields: format.list(overridden) })}</Notice>
      )}
      {waiting !== "held" && detail.status === "published" ? (
        <>
          <h3 className="font-semibold">{t("approvals.panel.whatChanged")}</h3>
          <Changes {...detail} />
          <Disclosure summary={t("approvals.panel.wholeRecord")}>
            <RecordFacts {...detail} />
          </Disclosure>
        </>
      ) : (
        <RecordFacts {...detail} />
      )}
    </>
  );
}

function Changes({ changes, originalChanges }: StaffDatasetDetail): ReactNode {
  const t = useTranslations();
  if (originalChanges.total === 0) return <FieldDiff changes={changes} />;
  return changes.length === 0 ? (
    <>
      <p className="text-sm">{t("approvals.panel.onlyOriginal")}</p>
      <OriginalChanges {...originalChanges} />
    </>
  ) : (
    <>
      <FieldDiff changes={changes} />
      <Disclosure summary={t("approvals.panel.inOriginal", { count: originalChanges.total })}>
        <OriginalChanges {...originalChanges} />
      </Disclosure>
    </>
  );
}
