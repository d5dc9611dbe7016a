import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { SiteSettings } from "@/lib/model/site/site";
import { AccountMenu, Navigation, NotificationBell } from "./staff";

export function Header({ site, actor }: { site: SiteSettings; actor: Actor }): ReactNode {
  const t = useTranslations();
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
        {can(actor, "account.use") && <Navigation />}
        <div className="-mr-2 ml-auto flex items-center gap-1">
          {can(actor, "account.use") && <NotificationBell />}
          {actor.userId ? (
            <AccountMenu name={actor.name} role={actor.role} />
          ) : (
            <LinkButton href="/login" variant="ghost" prefetch={false}>
              {t("common.signIn")}
            </LinkButton>
          )}
        </div>
      </div>
    </header>
  );
}
