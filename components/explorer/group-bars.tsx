import type { ComponentProps, ReactNode } from "react";
import { formatNumber, plural } from "@/lib/client/format";
import type { Group } from "@/lib/model/table-query";

interface BarsProps {
  groups: Group[];
  onPick: (group: Group) => void;
}

function barButton(group: Group, onPick: BarsProps["onPick"]): ComponentProps<"button"> {
  const title = `${group.label}: ${plural(group.value ?? 0, "row")}`;
  return { type: "button", title, "aria-label": title, onClick: () => onPick(group) };
}

function lengthOf(group: Group, groups: Group[]): string {
  return `${(100 * (group.value ?? 0)) / Math.max(...groups.map(({ value }) => value ?? 0))}%`;
}

export function Histogram({ groups, from, to, onPick }: BarsProps & { from: string; to: string }): ReactNode {
  return (
    <div className="mt-auto">
      <div className="border-line-strong flex h-20 gap-px border-b">
        {groups.map((group, place) => (
          <button
            key={place}
            {...barButton(group, onPick)}
            disabled={!group.value}
            className="group/bar flex min-w-0 flex-1 items-end"
          >
            <span
              className="bg-accent/70 group-hover/bar:bg-accent w-full rounded-t-xs group-enabled/bar:min-h-0.5"
              style={{ height: lengthOf(group, groups) }}
            />
          </button>
        ))}
      </div>
      <p className="text-muted mt-1 flex justify-between gap-3 text-xs tabular-nums">
        <span>{from}</span>
        <span className="sr-only">to</span>
        <span className="text-right">{to}</span>
      </p>
    </div>
  );
}

export function CommonValues({ groups, omitted, onPick }: BarsProps & { omitted: number }): ReactNode {
  return (
    <div className="space-y-0.5">
      {groups.map((group, place) => (
        <button
          key={place}
          {...barButton(group, onPick)}
          className="hover:text-accent relative isolate flex w-full justify-between gap-3 px-1.5 py-0.5"
        >
          <span
            className="bg-accent-soft absolute inset-y-0 left-0 -z-10 rounded-sm"
            style={{ width: lengthOf(group, groups) }}
          />
          <span className="truncate">{group.label}</span>
          <span className="tabular-nums">{formatNumber(group.value ?? 0)}</span>
        </button>
      ))}
      {omitted > 0 && <p className="text-muted px-1.5 text-xs">and {plural(omitted, "other")}</p>}
    </div>
  );
}
