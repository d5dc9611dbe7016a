import clsx from "clsx";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useTranslations, type Messages } from "next-intl";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "@/components/ui/chart-look";
import { Disclosure } from "@/components/ui/disclosure";
import { TONE_FILL, type Tone } from "@/components/ui/tone";
import { useFormat } from "@/lib/client/format";
import type { DayTotals } from "@/lib/model/job/history";
import type { Filter, RowsLink } from "./filter";

export interface Series {
  name: keyof Messages["history"]["charts"]["series"];
  tone: Tone;
  value: (day: DayTotals) => number;
  /** Narrows the list of runs to this series. */
  rows: Partial<Filter>;
}

interface DayChartProps {
  title: string;
  days: DayTotals[];
  series: Series[];
  link: RowsLink;
  formatValue?: (value: number) => string;
}

/** Stacked bars, each a link to its runs. The same figures are listed below for the keyboard and screen readers. */
export function DayChart({ title, days, series, link, formatValue }: DayChartProps): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const router = useRouter();
  const show = formatValue ?? format.number;
  const linkTo = ({ day }: DayTotals, { rows }: Series): string => link({ ...rows, from: day, to: day });
  const busyDays = days.filter((day) => series.some(({ value }) => value(day) > 0)).reverse();

  return (
    <div className="space-y-3 text-sm">
      <BarChart responsive title={title} data={days} width="100%" height={170} margin={{ top: 8, right: 12 }}>
        <CartesianGrid stroke="var(--color-line)" vertical={false} />
        <XAxis
          {...AXIS}
          dataKey="day"
          minTickGap={28}
          tickFormatter={(day: string) => format.dayOfYear(day)}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          allowDecimals={false}
          width="auto"
          tickFormatter={(value: number) =>
            formatValue?.(value).replaceAll(" ", "\u00a0") ?? format.compact(value)
          }
        />
        <Tooltip
          {...TOOLTIP}
          formatter={(value) => show(Number(value))}
          labelFormatter={(day) => format.date(String(day))}
        />
        {series.map((one) => (
          <Bar
            key={one.name}
            name={t(`history.charts.series.${one.name}.label`)}
            dataKey={one.value}
            stackId="all"
            fill={`var(--color-chart-${one.tone})`}
            maxBarSize={40}
            cursor="pointer"
            isAnimationActive={false}
            onClick={({ payload }) => router.push(linkTo(payload as DayTotals, one))}
          />
        ))}
      </BarChart>
      <ul className="text-muted flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {series.map(({ name, tone }) => (
          <li key={name} className="flex items-center gap-1.5">
            <span className={clsx("size-2.5 rounded-xs", TONE_FILL[tone])} />{" "}
            {t(`history.charts.series.${name}.label`)}
          </li>
        ))}
      </ul>
      {busyDays.length > 0 && (
        <Disclosure summary={t("history.charts.asList", { title })}>
          <ul className="max-h-56 space-y-1.5 overflow-y-auto p-0.5">
            {busyDays.map((day) => (
              <li key={day.day} className="flex flex-wrap gap-x-3">
                <span className="text-muted w-24">{format.date(day.day)}</span>
                {series
                  .filter(({ value }) => value(day) > 0)
                  .map((one) => (
                    <Link key={one.name} href={linkTo(day, one)} prefetch={false} className="link">
                      {t(`history.charts.series.${one.name}.value`, { value: show(one.value(day)) })}
                    </Link>
                  ))}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}
