import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { JobDetail } from "@/lib/model/job/job";
import { Fault, FaultList } from "./fault-list";
import { Trace } from "./trace";

export function ErrorGroups({ job }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
  return (
    <>
      <Failures job={job} />
      {job.warnings.length > 0 && (
        <Card title={t("jobs.errors.incompleteTitle")} description={t("jobs.errors.incompleteText")}>
          <FaultList outcome="incomplete" faults={job.warnings} />
        </Card>
      )}
    </>
  );
}

function Failures({ job: { errorGroups, counts } }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
  if (errorGroups.length === 0) return null;
  const others = counts.failed - errorGroups.reduce((sum, { count }) => sum + count, 0);
  return (
    <Card flush title={t("jobs.errors.failedTitle")} description={t("jobs.errors.failedText")}>
      <ul className="divide-y text-sm">
        {errorGroups.map(({ message, field, count, records, trace }) => (
          <li key={`${field} ${message}`} className="px-4 py-3 sm:px-5">
            <Fault outcome="failed" count={count} records={records} footer={<Trace trace={trace} />}>
              {message} {field && <span className="text-muted">({field})</span>}
            </Fault>
          </li>
        ))}
        {others > 0 && (
          <li className="text-muted px-4 py-3 sm:px-5">{t("jobs.errors.rarer", { count: others })}</li>
        )}
      </ul>
    </Card>
  );
}
