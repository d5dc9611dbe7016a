import clsx from "clsx";
import type { ReactNode } from "react";
import { type Tone, TONE_FILL } from "./tone";

interface ProgressProps {
  label: string;
  value: number;
  /** Leave out while the total is unknown. */
  max?: number | null;
  tone?: Tone;
  className?: string;
}

export function Progress({ label, value, max, tone = "accent", className }: ProgressProps): ReactNode {
  const percent = max ? Math.min(100, (value / max) * 100) : undefined;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent && Math.round(percent)}
      className={clsx("bg-line h-2 overflow-hidden rounded-full", className)}
    >
      <div
        className={clsx(
          "h-full rounded-full transition-[width]",
          TONE_FILL[tone],
          percent === undefined && "animate-pulse",
        )}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
