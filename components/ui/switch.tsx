import type { ComponentProps, ReactNode } from "react";

export function Switch({
  on,
  label,
  ...rest
}: ComponentProps<"button"> & { on: boolean; label: string }): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      data-once
      aria-checked={on}
      aria-label={label}
      className="group rounded-full p-1 disabled:opacity-50"
      {...rest}
    >
      <span className="bg-line-strong group-aria-checked:bg-accent block w-8 rounded-full p-0.5 transition-colors">
        <span className="bg-surface block size-3.5 rounded-full transition-transform group-aria-checked:translate-x-3.5" />
      </span>
    </button>
  );
}
