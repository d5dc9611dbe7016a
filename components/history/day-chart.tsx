import clsx from "clsx";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, formatCompact, TOOLTIP } from "@/components/ui/chart-look";
import { Disclosure } from "@/components/ui/disclosure";
import { TONE_FILL, type Tone } from "@/components/ui/tone";
import { formatDate, formatNumber } from "@/lib/client/format";
import type { DayTally } from "@/lib/model/history";
import type { Filter, RowsLink } from "./filter";

export interface Series {
  label: string;
  tone: Tone;
  value: (day: DayTally) => number;
  /** Narrows the list of runs to this series. */
  rows: Partial<Filter>;
}

interface DayChartProps {
  title: string;
  days: DayTally[];
  series: Series[];
  link: RowsLink;
  format?: (value: number) => string;
}

/** Stacked bars, each a link to its runs. The same figures are listed below for the keyboard and screen readers. */
export function DayChart({ title, days, series, link, format }: DayChartProps): ReactNode {
  const router = useRouter();
  const show = format ?? formatNumber;
  const linkTo = ({ day }: DayTally, { rows }: Series): string => link({ ...rows, from: day, to: day });
  const busyDays = days.filter((day) => series.some(({ value }) => value(day) > 0)).reverse();

  return (
    <div className="space-y-3 text-sm">
      <BarChart responsive title={title} data={days} width="100%" height={170} margin={{ top: 8, right: 12 }}>
        <CartesianGrid stroke="var(--color-line)" vertical={false} />
        <XAxis
          {...AXIS}
          dataKey="day"
          minTickGap={28}
          tickFormatter={(day: string) => formatDate(day).slice(0, -5)}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          allowDecimals={false}
          width="auto"
          tickFormatter={(value: number) => format?.(value).replaceAll(" ", "\u00a0") ?? formatCompact(value)}
        />
        <Tooltip
          {...TOOLTIP}
          formatter={(value) => show(Number(value))}
          labelFormatter={(day) => formatDate(String(day))}
        />
        {series.map((one) => (
          <Bar
            key={one.label}
            name={one.label}
            dataKey={one.value}
            stackId="all"
            fill={`var(--color-chart-${one.tone})`}
            maxBarSize={40}
            cursor="pointer"
            isAnimationActive={false}
            onClick={({ payload }) => router.push(linkTo(payload as DayTally, one))}
          />
        ))}
      </BarChart>
      <ul className="text-muted flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {series.map(({ label, tone }) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={clsx("size-2.5 rounded-xs", TONE_FILL[tone])} /> {label}
          </li>
        ))}
      </ul>
      {busyDays.length > 0 && (
        <Disclosure summary={`${title}, as a list`}>
          <ul className="max-h-56 space-y-1.5 overflow-y-auto p-0.5">
            {busyDays.map((day) => (
              <li key={day.day} className="flex flex-wrap gap-x-3">
                <span className="text-muted w-24">{formatDate(day.day)}</span>
                {series
                  .filter(({ value }) => value(day) > 0)
                  .map((one) => (
                    <Link key={one.label} href={linkTo(day, one)} prefetch={false} className="link">
                      {show(one.value(day))} {one.label.toLowerCase()}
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
