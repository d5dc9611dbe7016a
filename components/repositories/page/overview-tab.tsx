import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { RelativeTime } from "@/components/ui/relative-time";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { NextRun } from "../next-run";
import { ScheduleSwitch } from "../repository-actions";
import { RunStrip } from "../run-strip";
import { SettingsList } from "../settings-list";
import { QualityCard } from "./quality-card";
import { RecentRuns } from "./recent-runs";

export function OverviewTab({ repository }: { repository: RepositoryView }): ReactNode {
  const t = useTranslations();
  const { id, paused, deletedAt, lastSuccessAt, lastAttemptAt, recentRuns, createdAt } = repository;
  const schedule = (
    <p className="text-muted flex items-center gap-1.5 text-sm">
      {paused ? t("terms.statuses.paused") : t("repositories.onSchedule")}{" "}
      <ScheduleSwitch repository={repository} />
    </p>
  );

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[2fr_1fr]">
      <div className="min-w-0 space-y-6">
        <RecentRuns repositoryId={id} />
        <QualityCard repositoryId={id} />
      </div>
      <div className="min-w-0 space-y-6">
        <Card
          title={t("repositories.page.health")}
          actions={!deletedAt && (paused || repository.state === "accepted") && schedule}
        >
          <DescriptionList
            items={[
              [t("repositories.nextRun"), <NextRun key="next" repository={repository} />],
              [t("repositories.lastSuccess"), <RelativeTime key="success" time={lastSuccessAt} />],
              [t("repositories.page.lastAttempt"), <RelativeTime key="attempt" time={lastAttemptAt} />],
              [t("repositories.recentRuns"), recentRuns.length > 0 && <RunStrip runs={recentRuns} />],
              [t("staff.registered"), <RelativeTime key="created" time={createdAt} />],
            ]}
          />
        </Card>
        <Card title={t("staff.settings")}>
          <SettingsList settings={repository} />
        </Card>
      </div>
    </div>
  );
}
