import type { ReactNode } from "react";

/** Term and value pairs, side by side where there is room. A pair without a value is left out. */
export function DescriptionList({
  items,
}: {
  items: readonly (readonly [term: string, value: ReactNode])[];
}): ReactNode {
  return (
    <dl className="@container space-y-2.5 text-sm">
      {items
        .filter(([, value]) => value || value === 0)
        .map(([term, value]) => (
          <div key={term} className="grid gap-x-4 @2xs:grid-cols-[clamp(6.5rem,28%,12rem)_1fr]">
            <dt className="text-muted wrap-anywhere">{term}</dt>
            <dd className="min-w-0 wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
