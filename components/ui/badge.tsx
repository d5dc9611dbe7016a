import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { type Tone, TONE_TEXT, TONE_TINT } from "./tone";

export function Badge({
  tone = "neutral",
  className,
  ...rest
}: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex items-center gap-1 rounded-full px-2 py-0.5 text-xs font-medium whitespace-nowrap [&_svg]:size-3.5 [&_svg]:shrink-0",
        TONE_TINT[tone],
        TONE_TEXT[tone],
        className,
      )}
      {...rest}
    />
  );
}
