import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, formatCompact, TOOLTIP } from "@/components/ui/chart-look";
import { truncate } from "@/lib/model/clean-text";
import type { Group } from "@/lib/model/table-query";
import { formatMeasure } from "./wording";

const LABELS = {
  ...AXIS,
  type: "category",
  dataKey: "label",
  tickFormatter: (label: string) => truncate(label, 22),
} as const;
const VALUES = {
  ...AXIS,
  type: "number",
  axisLine: false,
  tickFormatter: formatCompact,
} as const;

interface GroupChartProps {
  groups: Group[];
  valueTitle: string;
  /** Lying bars leave room for long labels. */
  isHorizontal: boolean;
}

export function GroupChart({ groups, valueTitle, isHorizontal }: GroupChartProps): ReactNode {
  const allowDecimals = groups.some(({ value }) => value !== null && !Number.isInteger(value));
  return (
    <BarChart
      responsive
      title={valueTitle}
      data={groups}
      width="100%"
      height={isHorizontal ? 48 + 28 * groups.length : 320}
      layout={isHorizontal ? "vertical" : "horizontal"}
      margin={{ top: 8, right: 16 }}
    >
      <CartesianGrid stroke="var(--color-line)" horizontal={!isHorizontal} vertical={isHorizontal} />
      <XAxis {...(isHorizontal ? VALUES : LABELS)} allowDecimals={allowDecimals} minTickGap={24} />
      <YAxis {...(isHorizontal ? LABELS : VALUES)} allowDecimals={allowDecimals} width="auto" interval={0} />
      <Tooltip {...TOOLTIP} formatter={(value) => formatMeasure(Number(value))} />
      <Bar
        dataKey="value"
        name={valueTitle}
        fill="var(--color-accent)"
        radius={2}
        maxBarSize={48}
        isAnimationActive={false}
      />
    </BarChart>
  );
}
