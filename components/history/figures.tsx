import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Stat, StatGrid } from "@/components/ui/stat";
import { STATUSES } from "@/components/ui/status";
import { useFormat } from "@/lib/client/format";
import type { Dashboard } from "@/lib/model/job/history";
import { Attention } from "./attention";
import { DayChart, type Series } from "./day-chart";
import { rowsLink, type Filter } from "./filter";

const OUTCOMES = (["succeeded", "partial", "failed", "cancelled"] as const).map((status): Series => ({
  name: status,
  tone: STATUSES[status].tone,
  value: (day) => day.runs[status],
  rows: { status },
}));
const RECORDS = (["added", "updated", "withdrawn"] as const).map((outcome): Series => ({
  name: outcome,
  tone: STATUSES[outcome].tone,
  value: (day) => day[outcome],
  rows: { with: outcome },
}));
const DURATION: Series[] = [{ name: "average", tone: "info", value: (day) => day.averageMs ?? 0, rows: {} }];

export function Figures({ dashboard, filter }: { dashboard: Dashboard; filter: Filter }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { from, to, totals, days, successRate } = dashboard;
  const link = rowsLink({ ...filter, from, to });
  const runs = Object.values(totals.runs).reduce((sum, count) => sum + count, 0);
  const period = format.range(from, to) ?? "";

  return (
    <>
      <p className="text-muted mb-2 text-sm">
        {t.rich("history.figures.scope", {
          emphasis: (words) => <span className="text-ink font-medium">{words}</span>,
          period: filter.from || filter.to ? period : t("history.figures.defaultPeriod"),
        })}
      </p>
      <StatGrid>
        <Stat label={t("staff.runs")} value={runs} href={link()} />
        <Stat
          label={t("history.figures.successRate")}
          value={successRate === null ? "–" : format.percent(successRate)}
          hint={t("jobs.counts.succeeded", { count: totals.runs.succeeded })}
          href={link({ status: "succeeded" })}
        />
        <Stat
          label={t("terms.statuses.failed")}
          value={totals.runs.failed}
          tone={totals.runs.failed ? "danger" : undefined}
          href={link({ status: "failed" })}
        />
        <Stat label={t("history.figures.recordsAdded")} value={totals.added} href={link({ with: "added" })} />
        <Stat
          label={t("history.figures.recordsUpdated")}
          value={totals.updated}
          href={link({ with: "updated" })}
        />
        <Stat
          label={t("history.figures.recordsWithdrawn")}
          value={totals.withdrawn}
          href={link({ with: "withdrawn" })}
        />
      </StatGrid>
      {runs > 0 && (
        <div className="grid gap-5 lg:grid-cols-3">
          <Card title={t("history.figures.runsPerDay")}>
            <DayChart title={t("history.figures.runsPerDay")} days={days} series={OUTCOMES} link={link} />
          </Card>
          <Card title={t("history.figures.recordsPerDay")}>
            <DayChart title={t("history.figures.recordsPerDay")} days={days} series={RECORDS} link={link} />
          </Card>
          <Card title={t("history.figures.durationOfRun")}>
            <DayChart
              title={t("history.figures.durationOfRun")}
              days={days}
              series={DURATION}
              link={link}
              formatValue={format.duration}
            />
          </Card>
        </div>
      )}
      <Attention
        dashboard={dashboard}
        inPeriod={link}
        now={rowsLink({ ...filter, from: "", to: "", with: "" })}
      />
    </>
  );
}
