"use client";

import { Pencil } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { LinkButton } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Status } from "@/components/ui/status";
import { Tabs } from "@/components/ui/tabs";
import { useRefreshOnChange } from "@/lib/client/use-refresh-on-change";
import { useUrlState } from "@/lib/client/use-url-state";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { useRepository } from "../queries";
import { QueueButton, RestoreButton } from "../repository-actions";
import { RepositoryMenu } from "../repository-menu";
import { RepositoryNotices } from "../repository-notices";
import { hostOf } from "../wording";
import { DatasetsTab } from "./datasets-tab";
import { FidelityTab } from "./fidelity-tab";
import { OverviewTab } from "./overview-tab";
import { RelinkNotice } from "./relink-notice";
import { ReviewNotice } from "./review-notice";

export function RepositoryPage({ initial }: { initial: RepositoryView }): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const repository = useRepository(initial);
  const { id, name, status, state, deletedAt, organisationName, datasets, liveJob, recentRuns } = repository;
  const [{ tab }] = useUrlState({ tab: "overview" });
  useRefreshOnChange(`${liveJob?.status} ${recentRuns[0]?.id}`);

  const actions = deletedAt ? (
    <RestoreButton repository={repository} variant="primary" />
  ) : (
    <>
      {can("job.queue", repository.organisationId) && state === "accepted" && (
        <QueueButton repository={repository} variant="primary" />
      )}
      <LinkButton href={`/repositories/${id}/edit`}>
        <Pencil /> {t("staff.edit")}
      </LinkButton>
      <RepositoryMenu repository={repository} />
    </>
  );

  return (
    <>
      <PageHeader
        back={{ href: "/repositories", label: t("signedIn.repositories") }}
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
        {state === "pending" && !deletedAt && <ReviewNotice repository={repository} />}
        <RepositoryNotices repository={repository} />
        {!deletedAt && (
          <RelinkNotice repositoryId={id} mayRelink={can("dataset.decide", repository.organisationId)} />
        )}
        <Tabs
          label={t("common.repository")}
          value={tab}
          tabs={[
            { value: "overview", label: t("repositories.page.overview"), href: `/repositories/${id}` },
            {
              value: "datasets",
              label: t("common.datasets"),
              count: datasets,
              href: `/repositories/${id}?tab=datasets`,
            },
            {
              value: "fidelity",
              label: t("repositories.fidelity.tab"),
              href: `/repositories/${id}?tab=fidelity`,
            },
          ]}
        />
        {tab === "datasets" ? (
          <DatasetsTab repositoryId={id} />
        ) : tab === "fidelity" ? (
          <FidelityTab repositoryId={id} />
        ) : (
          <OverviewTab repository={repository} />
        )}
      </div>
    </>
  );
}
