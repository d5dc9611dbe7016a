export type Tone = "neutral" | "accent" | "success" | "warning" | "danger" | "info";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent",
  success: "text-success",
  warning: "text-warning",
  danger: "text-danger",
  info: "text-info",
};

export const TONE_TINT: Record<Tone, string> = {
  neutral: "bg-sunken",
  accent: "bg-accent-soft",
  success: "bg-success-soft",
  warning: "bg-warning-soft",
  danger: "bg-danger-soft",
  info: "bg-info-soft",
};

export const TONE_FILL: Record<Tone, string> = {
  neutral: "bg-chart-neutral",
  accent: "bg-accent",
  success: "bg-chart-success",
  warning: "bg-chart-warning",
  danger: "bg-chart-danger",
  info: "bg-chart-info",
};
