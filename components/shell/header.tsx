import Link from "next/link";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import type { Actor } from "@/lib/model/actor";
import type { SiteSettings } from "@/lib/model/site";
import { AccountMenu, Navigation, NotificationBell } from "./staff";

export function Header({ site, actor }: { site: SiteSettings; actor: Actor }): ReactNode {
  return (
    <header className="bg-band text-on-band [--focus-ring:var(--color-wheat)]">
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-6 px-4 sm:px-6">
        <Link
          href="/"
          prefetch={false}
          className="flex h-14 min-w-0 items-center gap-2.5 font-semibold tracking-tight -outline-offset-2 max-lg:flex-1 lg:max-w-80"
        >
          <img
            src={site.logoUrl ?? "/icon.svg"}
            alt=""
            className="h-8 max-w-32 min-w-8 rounded-md object-contain"
          />
          <span className="truncate">{site.name}</span>
        </Link>
        {actor.role !== "visitor" && <Navigation isAdmin={actor.role === "admin"} />}
        <div className="-mr-2 ml-auto flex items-center gap-1">
          {actor.role !== "visitor" && <NotificationBell />}
          {actor.userId ? (
            <AccountMenu name={actor.name} role={actor.role} />
          ) : (
            <LinkButton href="/login" variant="ghost" prefetch={false}>
              Sign in
            </LinkButton>
          )}
        </div>
      </div>
    </header>
  );
}
