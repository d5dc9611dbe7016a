import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { useFormat } from "@/lib/client/format";

interface Tab {
  value: string;
  label: ReactNode;
  count?: number;
  /** Makes the tab a link. Without it, `onChange` is called. */
  href?: string;
}

interface TabsProps {
  label: string;
  tabs: readonly Tab[];
  value: string;
  onChange?: (value: string) => void;
  /** "pills" suits a filter above a list. */
  variant?: "underline" | "pills";
  className?: string;
}

const LOOKS = {
  underline: {
    list: "gap-x-5 border-b",
    tab: "-mb-px border-b-2 py-2.5",
    current: "border-accent text-ink",
    other: "text-muted hover:text-ink border-transparent",
  },
  pills: {
    list: "gap-1.5",
    tab: "rounded-full border px-3 py-1",
    current: "border-accent bg-accent-soft text-accent",
    other: "bg-surface text-muted hover:text-ink",
  },
};

/** Each tab is a view with its own URL, so this is navigation rather than an ARIA tab list. */
export function Tabs({
  label,
  tabs,
  value,
  onChange,
  variant = "underline",
  className,
}: TabsProps): ReactNode {
  const format = useFormat();
  const look = LOOKS[variant];
  return (
    <nav aria-label={label} className={clsx("flex flex-wrap", look.list, className)}>
      {tabs.map((tab) => {
        const isCurrent = tab.value === value;
        const shared = {
          "aria-current": isCurrent || undefined,
          className: clsx(
            "inline-flex items-center gap-1.5 text-sm font-medium whitespace-nowrap",
            look.tab,
            isCurrent ? look.current : look.other,
          ),
          children: (
            <>
              {tab.label}
              {tab.count !== undefined && (
                <span className="text-xs font-normal tabular-nums"> {format.number(tab.count)}</span>
              )}
            </>
          ),
        };
        return tab.href ? (
          <Link key={tab.value} href={tab.href} {...shared} />
        ) : (
          <button key={tab.value} type="button" onClick={() => onChange?.(tab.value)} {...shared} />
        );
      })}
    </nav>
  );
}
