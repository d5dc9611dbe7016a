import Link from "next/link";
import type { ReactNode } from "react";
import { gapsOf } from "@/components/repositories/wording";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { FieldDiff } from "@/components/ui/field-diff";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { DatasetField } from "@/lib/model/dataset";
import { FIELD_LABELS } from "@/lib/model/field-labels";
import type { StaffDataset, StaffDatasetDetail, Waiting } from "@/lib/model/review";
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
  const { id, title, repositoryId, jobId, revisedAt } = dataset;
  const gaps = gapsOf(dataset);
  return (
    <>
      <div className="flex flex-wrap gap-2">{children}</div>
      <div>
        <h2 dir="auto" className="text-lg leading-snug font-semibold wrap-anywhere max-lg:sr-only">
          {title}
        </h2>
        <p className="flex flex-wrap gap-x-4 gap-y-1 lg:mt-1">
          <Link prefetch={false} className="link" href={`/datasets/${id}`}>
            Dataset page
          </Link>
          {jobId && (
            <>
              <Link prefetch={false} className="link" href={`/repositories/${repositoryId}`}>
                Repository
              </Link>
              <Link prefetch={false} className="link" href={`/jobs/${jobId}`}>
                Harvest run
              </Link>
              {onOnlyRun && waiting !== "held" && (
                <button type="button" className="link" onClick={() => onOnlyRun(jobId)}>
                  List only this run
                </button>
              )}
            </>
          )}
        </p>
      </div>
      {waiting === "held" && (
        <Notice tone="warning">
          The source stopped listing this dataset, along with many others. Confirm if they are really gone, or
          dismiss if the source was at fault.
        </Notice>
      )}
      {gaps.length > 0 && (
        <ul aria-label="Gaps" className="flex flex-wrap gap-1.5">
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
              <Notice tone="warning">
                This dataset changed again after the list was loaded. Reload the page to decide on it.
              </Notice>
            )}
            <Contents detail={detail} waiting={waiting} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Contents({ detail, waiting }: { detail: StaffDatasetDetail; waiting: Waiting }): ReactNode {
  const overridden = (Object.keys(detail.overrides) as DatasetField[]).map((field) => FIELD_LABELS[field]);
  return (
    <>
      {overridden.length > 0 && (
        <Notice>Visitors will keep seeing a curator’s value for: {overridden.join(", ")}.</Notice>
      )}
      {waiting === "changed" ? (
        <>
          <h3 className="font-semibold">What changed</h3>
          <FieldDiff changes={detail.changes} />
          <Disclosure summary="The whole record">
            <RecordFacts {...detail} />
          </Disclosure>
        </>
      ) : (
        <RecordFacts {...detail} />
      )}
    </>
  );
}
