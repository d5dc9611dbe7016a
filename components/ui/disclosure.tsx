import { ChevronRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export function Disclosure({
  summary,
  children,
  ...rest
}: ComponentProps<"details"> & { summary: ReactNode }): ReactNode {
  return (
    <details {...rest}>
      <summary className="text-muted hover:text-ink flex w-fit list-none items-center gap-1 py-0.5 text-sm font-medium">
        <ChevronRight className="size-4 shrink-0 transition-transform [[open]>summary>&]:rotate-90" />
        {summary}
      </summary>
      <div className="mt-3">{children}</div>
    </details>
  );
}
