"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Status } from "@/components/ui/status";
import { Tabs } from "@/components/ui/tabs";
import { useRefreshOnChange } from "@/lib/client/use-refresh-on-change";
import { useUrlState } from "@/lib/client/use-url-state";
import type { RepositoryView } from "@/lib/model/repository";
import { useRepository } from "../queries";
import { QueueButton, RestoreButton } from "../repository-actions";
import { RepositoryMenu } from "../repository-menu";
import { RepositoryNotice } from "../repository-notices";
import { hostOf } from "../wording";
import { DatasetsTab } from "./datasets-tab";
import { OverviewTab } from "./overview-tab";
import { RelinkNotice } from "./relink-notice";
import { ReviewNotice } from "./review-notice";

export function RepositoryPage({
  initial,
  isAdmin,
}: {
  initial: RepositoryView;
  isAdmin: boolean;
}): ReactNode {
  const repository = useRepository(initial);
  const { id, name, status, state, deletedAt, organisationName, datasets, liveJob, recentRuns } = repository;
  const [{ tab }] = useUrlState({ tab: "overview" });
  useRefreshOnChange(`${liveJob?.status} ${recentRuns[0]?.id}`);

  const actions = deletedAt ? (
    <RestoreButton repositoryId={id} variant="primary" />
  ) : (
    <>
      {isAdmin && state === "accepted" && <QueueButton repository={repository} variant="primary" />}
      <LinkButton href={`/repositories/${id}/edit`}>
        <Pencil /> Edit
      </LinkButton>
      <RepositoryMenu repository={repository} isAdmin={isAdmin} />
    </>
  );

  return (
    <>
      <PageHeader
        back={{ href: "/repositories", label: "Repositories" }}
        title={name}
        badge={
          <span role="status" className="flex">
            <Status status={status} />
          </span>
        }
        description={`${hostOf(repository)} · ${organisationName}`}
        actions={actions}
      />
      <div className="space-y-6">
        {state === "pending" && !deletedAt && <ReviewNotice repository={repository} isAdmin={isAdmin} />}
        <RepositoryNotice repository={repository} isAdmin={isAdmin} />
        {!deletedAt && <RelinkNotice repositoryId={id} isAdmin={isAdmin} />}
        <Tabs
          label="Repository"
          value={tab}
          tabs={[
            { value: "overview", label: "Overview", href: `/repositories/${id}` },
            {
              value: "datasets",
              label: "Datasets",
              count: datasets,
              href: `/repositories/${id}?tab=datasets`,
            },
          ]}
        />
        {tab === "datasets" ? <DatasetsTab repositoryId={id} /> : <OverviewTab repository={repository} />}
      </div>
    </>
  );
}
