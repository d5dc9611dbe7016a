import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { useFormat } from "@/lib/client/format";
import { type Tone, TONE_TEXT } from "./tone";

interface StatProps {
  label: string;
  value: ReactNode;
  hint?: ReactNode;
  /** The rows behind the figure. */
  href?: string;
  tone?: Tone;
}

const BOX = "bg-surface shadow-card block min-w-0 rounded-xl border px-4 py-3";

export function Stat({ label, value, hint, href, tone }: StatProps): ReactNode {
  const format = useFormat();
  const content = (
    <>
      <span className="text-muted block text-[0.8125rem]">{label} </span>
      <span
        className={clsx("block text-2xl font-semibold tracking-tight tabular-nums", tone && TONE_TEXT[tone])}
      >
        {typeof value === "number" ? format.number(value) : value}
      </span>
      {hint && <span className="text-muted block text-xs"> {hint}</span>}
    </>
  );
  if (!href) return <div className={BOX}>{content}</div>;
  return (
    <Link
      href={href}
      prefetch={false}

      className={clsx(BOX, "hover:border-accent transition-colors")}
    >
      {content}
    </Link>
  );
}

export function StatGrid({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-3">{children}</div>;
}
