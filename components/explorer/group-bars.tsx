import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { useFormat } from "@/lib/client/format";
import type { Translate } from "@/lib/client/translate";
import type { Group } from "@/lib/model/table/query";

interface BarsProps {
  groups: Group[];
  onPick: (group: Group) => void;
}

function barButton(t: Translate, group: Group, onPick: BarsProps["onPick"]): ComponentProps<"button"> {
  const title = t("explorer.summary.bar", { label: group.label, count: group.value ?? 0 });
  return { type: "button", title, "aria-label": title, onClick: () => onPick(group) };
}

function lengthOf(group: Group, groups: Group[]): string {
  return `${(100 * (group.value ?? 0)) / Math.max(...groups.map(({ value }) => value ?? 0))}%`;
}

export function Histogram({ groups, from, to, onPick }: BarsProps & { from: string; to: string }): ReactNode {
  const t = useTranslations();
  const empty = groups.find((group) => group.empty);
  const bars = (shown: Group[]): ReactNode => (
    <div className="border-line-strong flex h-20 gap-px border-b">
      {shown.map((group, place) => (
        <button
          key={place}
          {...barButton(t, group, onPick)}
          disabled={!group.value}
          className="group/bar flex min-w-0 flex-1 items-end justify-center"
        >
          <span
            className={clsx(
              "group-hover/bar:bg-accent rounded-t-xs group-enabled/bar:min-h-0.5",
              group.empty ? "bg-line-strong w-4" : "bg-accent/70 w-full",
            )}
            style={{ height: lengthOf(group, groups) }}
          />
        </button>
      ))}
    </div>
  );

  return (
    <div className="text-muted mt-auto flex gap-3 text-xs">
      <div className="min-w-0 grow">
        {bars(groups.filter((group) => !group.empty))}
        <p className="mt-1 flex justify-between gap-3 tabular-nums">
          <span>{from}</span>
          <span className="sr-only">{t("explorer.summary.rangeTo")}</span>
          <span className="text-right">{to}</span>
        </p>
      </div>
      {empty && (
        <div>
          {bars([empty])}
          <p className="mt-1">{empty.label}</p>
        </div>
      )}
    </div>
  );
}

export function CommonValues({ groups, omitted, onPick }: BarsProps & { omitted: number }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return (
    <div className="space-y-0.5">
      {groups.map((group, place) => (
        <button
          key={place}
          {...barButton(t, group, onPick)}
          className="hover:text-accent relative isolate flex w-full justify-between gap-3 px-1.5 py-0.5"
        >
          <span
            className={clsx(
              "absolute inset-y-0 left-0 -z-10 rounded-sm",
              group.empty ? "bg-line" : "bg-accent-soft",
            )}
            style={{ width: lengthOf(group, groups) }}
          />
          <span className="truncate">{group.label}</span>
          <span className="tabular-nums">{format.number(group.value ?? 0)}</span>
        </button>
      ))}
      {omitted > 0 && (
        <p className="text-muted px-1.5 text-xs">{t("explorer.summary.others", { count: omitted })}</p>
      )}
    </div>
  );
}
