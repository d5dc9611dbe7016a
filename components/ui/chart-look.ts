// What every Recharts chart shares, so that it follows the theme.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** "1.2K", for an axis. */
export function formatCompact(value: number): string {
  return compact.format(value);
}

export const AXIS = {
  tick: { fill: "var(--color-muted)", fontSize: 12 },
  tickLine: false,
  stroke: "var(--color-line-strong)",
};

export const TOOLTIP = {
  cursor: { fill: "var(--color-sunken)" },
  contentStyle: { background: "var(--color-surface)", borderColor: "var(--color-line)", borderRadius: 8 },
  itemStyle: { color: "var(--color-ink)", padding: 0 },
};
