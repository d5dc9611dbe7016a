"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useInboxSummary } from "@/components/approvals/queries";
import { formatNumber } from "@/lib/client/format";

const SECTIONS = [
  { label: "Search", href: "/", covers: /^\/($|datasets\/(?!new$))/ },
  { label: "Repositories", href: "/repositories", covers: /^\/repositories/ },
  { label: "Approvals", href: "/approvals", covers: /^\/approvals/, adminOnly: true },
  { label: "History", href: "/history", covers: /^\/(history|jobs)/ },
  { label: "Datastore", href: "/datastore/status", covers: /^\/(datastore|datasets\/new$)/ },
  { label: "Admin", href: "/admin/users", covers: /^\/admin/, adminOnly: true },
];

function WaitingCount(): ReactNode {
  const { data } = useInboxSummary(60_000);
  const waiting = data ? data.repositories + data.new + data.changed + data.held : 0;
  if (waiting === 0) return null;
  return (
    <span className="bg-wheat text-scrim rounded-full px-1.5 text-xs font-semibold tabular-nums">
      {formatNumber(waiting)}
      <span className="sr-only"> waiting</span>
    </span>
  );
}

export function Navigation({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const path = usePathname();
  return (
    <nav
      aria-label="Main"
      className="relative -mx-2.5 flex flex-wrap max-lg:order-last max-lg:min-w-full lg:mx-0 lg:self-stretch"
    >
      {SECTIONS.filter(({ adminOnly }) => isAdmin || !adminOnly).map(({ label, href, covers }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={covers.test(path) ? "page" : undefined}
          className="text-on-band-muted hover:text-on-band aria-[current]:border-b-wheat aria-[current]:text-on-band flex items-center gap-1.5 border-y-[3px] border-transparent px-2.5 py-2 text-sm font-medium -outline-offset-4 lg:px-3"
        >
          {label} {href === "/approvals" && <WaitingCount />}
        </Link>
      ))}
    </nav>
  );
}
