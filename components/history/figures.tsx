import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Stat, StatGrid } from "@/components/ui/stat";
import { STATUSES } from "@/components/ui/status";
import { formatDate, formatDuration, formatNumber, formatPercent } from "@/lib/client/format";
import type { Dashboard } from "@/lib/model/history";
import { Attention } from "./attention";
import { DayChart, type Series } from "./day-chart";
import { rowsLink, type Filter } from "./filter";

const OUTCOMES = (["succeeded", "partial", "failed", "cancelled"] as const).map((status): Series => ({
  ...STATUSES[status],
  value: (day) => day.runs[status],
  rows: { status },
}));
const RECORDS = (["added", "updated", "withdrawn"] as const).map((outcome): Series => ({
  ...STATUSES[outcome],
  value: (day) => day[outcome],
  rows: { with: outcome },
}));
const DURATION: Series[] = [{ label: "Average", tone: "info", value: (day) => day.averageMs ?? 0, rows: {} }];

export function Figures({ dashboard, filter }: { dashboard: Dashboard; filter: Filter }): ReactNode {
  const { from, to, totals, days, successRate } = dashboard;
  const link = rowsLink({ ...filter, from, to });
  const runs = Object.values(totals.runs).reduce((sum, count) => sum + count, 0);
  const period = from === to ? formatDate(from) : `${formatDate(from)} to ${formatDate(to)}`;

  return (
    <>
      <StatGrid>
        <Stat
          label="Runs"
          value={runs}
          hint={filter.from || filter.to ? period : "In the last 30 days"}
          href={link()}
        />
        <Stat
          label="Success rate"
          value={successRate === null ? "–" : formatPercent(successRate)}
          hint={`${formatNumber(totals.runs.succeeded)} succeeded`}
          href={link({ status: "succeeded" })}
        />
        <Stat
          label="Failed"
          value={totals.runs.failed}
          tone={totals.runs.failed ? "danger" : undefined}
          href={link({ status: "failed" })}
        />
        <Stat label="Records added" value={totals.added} href={link({ with: "added" })} />
        <Stat label="Records updated" value={totals.updated} href={link({ with: "updated" })} />
        <Stat label="Records withdrawn" value={totals.withdrawn} href={link({ with: "withdrawn" })} />
      </StatGrid>
      {runs > 0 && (
        <div className="grid gap-5 lg:grid-cols-3">
          <Card title="Runs per day">
            <DayChart title="Runs per day" days={days} series={OUTCOMES} link={link} />
          </Card>
          <Card title="Records per day">
            <DayChart title="Records per day" days={days} series={RECORDS} link={link} />
          </Card>
          <Card title="Duration of a run">
            <DayChart
              title="Duration of a run"
              days={days}
              series={DURATION}
              link={link}
              format={formatDuration}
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
