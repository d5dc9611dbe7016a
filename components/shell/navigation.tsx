"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { useTranslations, type Messages } from "next-intl";
import type { ReactNode } from "react";
import { useInboxSummary } from "@/components/approvals/queries";
import { type Action, canSomewhere } from "@/lib/model/account/permissions";
import { useViewer } from "./permissions";

const SECTIONS: {
  name: keyof Messages["signedIn"]["sections"];
  href: string;
  covers: RegExp;
  needs?: Action;
}[] = [
  { name: "search", href: "/", covers: /^\/($|datasets\/(?!new$))/ },
  { name: "repositories", href: "/repositories", covers: /^\/repositories/ },
  { name: "approvals", href: "/approvals", covers: /^\/approvals/, needs: "dataset.decide" },
  { name: "history", href: "/history", covers: /^\/(history|jobs)/ },
  { name: "datastore", href: "/datastore/status", covers: /^\/(datastore|datasets\/new$)/ },
  { name: "admin", href: "/admin/users", covers: /^\/admin/, needs: "people.manage" },
];

function WaitingCount(): ReactNode {
  const t = useTranslations();
  const { data } = useInboxSummary(60_000);
  const waiting = data ? data.repositories + data.new + data.changed + data.held : 0;
  if (waiting === 0) return null;
  return (
    <span className="bg-wheat text-scrim rounded-full px-1.5 text-xs font-semibold tabular-nums">
      {t.rich("signedIn.waitingCount", {
        count: waiting,
        hidden: (words) => <span className="sr-only">{words}</span>,
      })}
    </span>
  );
}

export function Navigation(): ReactNode {
  const t = useTranslations();
  const viewer = useViewer();
  const path = usePathname();
  return (
    <nav
      aria-label={t("signedIn.mainNavigation")}
      className="relative -mx-2.5 flex flex-wrap max-lg:order-last max-lg:min-w-full lg:mx-0 lg:self-stretch"
    >
      {SECTIONS.filter(({ needs }) => !needs || canSomewhere(viewer, needs)).map(({ name, href, covers }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={covers.test(path) ? "page" : undefined}
          className="text-on-band-muted hover:text-on-band aria-[current]:border-b-wheat aria-[current]:text-on-band flex items-center gap-1.5 border-y-[3px] border-transparent px-2.5 py-2 text-sm font-medium -outline-offset-4 lg:px-3"
        >
          {t(`signedIn.sections.${name}`)} {href === "/approvals" && <WaitingCount />}
        </Link>
      ))}
    </nav>
  );
}
