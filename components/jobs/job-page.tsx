"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { POLL_MS, useRepository } from "@/components/repositories/queries";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Status } from "@/components/ui/status";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { explain } from "@/lib/client/problems";
import { useRefreshOnChange } from "@/lib/client/use-refresh-on-change";
import type { JobDetail } from "@/lib/model/job/job";
import { ErrorGroups } from "./error-groups";
import { JobActions } from "./job-actions";
import { JobFacts } from "./job-facts";
import { JobLog } from "./job-log";
import { JobNotices } from "./job-notices";
import { JobProgress } from "./job-progress";
import type { JobProps } from "./job-props";
import { JobRecords } from "./job-records";
import { JobStats } from "./job-stats";
import { ReasonList } from "./reason-list";
import { isLive, kindOfJob } from "./wording";

export function JobPage({ ...initial }: JobProps): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { data: job, error } = useQuery({
    queryKey: ["jobs", initial.job.id],
    queryFn: () => api.get<JobDetail>(`/jobs/${initial.job.id}`),
    initialData: initial.job,
    refetchInterval: ({ state }) => (state.data && isLive(state.data) ? POLL_MS : false),
  });
  const repository = useRepository(initial.repository);
  useRefreshOnChange(isLive(job));

  return (
    <>
      <PageHeader
        back={{
          href: `/repositories/${repository.id}`,
          label: repository.deletedAt ? t("staff.deletedNamed", { name: repository.name }) : repository.name,
        }}
        title={t("jobs.heading", { kind: kindOfJob(t, job), repository: job.repositoryName })}
        badge={
          <span role="status" className="flex">
            <Status status={job.status} />
          </span>
        }
        description={format.dateTime(job.queuedAt)}
        actions={<JobActions job={job} repository={repository} />}
      />
      <div className="space-y-6">
        {error && (
          <Notice tone="warning" title={t("jobs.outOfDate")}>
            {explain(t, error)}
          </Notice>
        )}
        <JobNotices job={job} repository={repository} />
        {isLive(job) && <JobProgress job={job} />}
        <JobStats job={job} />
        <div className="grid items-start gap-6 lg:grid-cols-[2fr_1fr]">
          <div className="min-w-0 space-y-6">
            <ErrorGroups job={job} />
            {job.skipReasons.length > 0 && (
              <Card title={t("jobs.skipReasons")}>
                <ReasonList status="skipped" reasons={job.skipReasons} />
              </Card>
            )}
            <JobRecords job={job} />
            <JobLog job={job} />
          </div>
          <div className="min-w-0 space-y-6">
            <JobFacts job={job} />
          </div>
        </div>
      </div>
    </>
  );
}
