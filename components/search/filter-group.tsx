import type { ReactNode } from "react";

export function FilterGroup({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="text-muted mb-1.5 text-xs font-semibold tracking-wider uppercase">{title}</legend>
      {children}
    </fieldset>
  );
}
