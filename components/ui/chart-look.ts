// What every Recharts chart shares, so that it follows the theme.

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
