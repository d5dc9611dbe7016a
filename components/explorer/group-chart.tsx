import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, TOOLTIP } from "@/components/ui/chart-look";
import { useFormat } from "@/lib/client/format";
import type { Group } from "@/lib/model/table/query";
import { truncate } from "@/lib/model/text/clean-text";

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
} as const;

interface GroupChartProps {
  groups: Group[];
  valueTitle: string;
  /** Lying bars leave room for long labels. */
  isHorizontal: boolean;
}

export function GroupChart({ groups, valueTitle, isHorizontal }: GroupChartProps): ReactNode {
  const format = useFormat();
  const values = { ...VALUES, tickFormatter: format.compact };
  const allowDecimals = groups.some(({ value }) => value !== null && !Number.isInteger(value));
  return (
    <BarChart
      responsive
      title={valueTitle}
      data={groups.map((group) => (group.empty ? { ...group, fill: "var(--color-line-strong)" } : group))}
      width="100%"
      height={isHorizontal ? 48 + 28 * groups.length : 320}
      layout={isHorizontal ? "vertical" : "horizontal"}
      margin={{ top: 8, right: 16 }}
    >
      <CartesianGrid stroke="var(--color-line)" horizontal={!isHorizontal} vertical={isHorizontal} />
      <XAxis {...(isHorizontal ? values : LABELS)} allowDecimals={allowDecimals} minTickGap={24} />
      <YAxis {...(isHorizontal ? LABELS : values)} allowDecimals={allowDecimals} width="auto" interval={0} />
      <Tooltip {...TOOLTIP} formatter={(value) => format.measure(Number(value))} />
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
