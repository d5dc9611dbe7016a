import type { Metadata } from "next";
import { cookies } from "next/headers";
import { connection } from "next/server";
import { getTranslations } from "next-intl/server";
import { cache, type ReactNode } from "react";
import { Footer } from "@/components/shell/footer";
import { Header } from "@/components/shell/header";
import { CommonMessages } from "@/components/shell/messages";
import { PermissionsProvider } from "@/components/shell/permissions";
import { QueryProvider } from "@/components/shell/query-provider";
import { SingleClicks } from "@/components/shell/single-clicks";
import { WorkerBanner } from "@/components/shell/staff";
import { THEME_COOKIE, THEMES } from "@/components/shell/theme";
import { Toaster } from "@/components/ui/toast";
import { pageActor } from "@/lib/api/page-actor";
import { can } from "@/lib/model/account/permissions";
import { siteSettings } from "@/lib/site/settings";
import "./globals.css";

const currentSite = cache(async () => {
  // Waiting for a request keeps the build from opening a database.
  await connection();
  return siteSettings();
});

export async function generateMetadata(): Promise<Metadata> {
  const { name, catalogDescription } = await currentSite();
  return {
    title: { default: name, template: `%s · ${name}` },
    description: catalogDescription,
    icons: "/icon.svg",
  };
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const t = await getTranslations();
  const [site, actor, jar] = await Promise.all([currentSite(), pageActor(), cookies()]);
  const theme = THEMES.find((name) => name === jar.get(THEME_COOKIE)?.value) ?? "system";

  return (
    <html lang="en" data-theme={theme}>
      <body className="bg-page text-ink flex min-h-dvh flex-col antialiased">
        <a
          href="#content"
          className="bg-surface fixed top-2 left-2 z-50 rounded-md px-3 py-2 text-sm font-medium not-focus:sr-only"
        >
          {t("shell.skipToContent")}
        </a>
        <CommonMessages isSignedIn={actor.userId !== null}>
          {/* The key drops one person's cached replies when another signs in. */}
          <QueryProvider key={actor.userId}>
            <PermissionsProvider of={{ role: actor.role, memberships: actor.memberships }}>
              <Header site={site} actor={actor} />
              <main id="content" className="mx-auto w-full max-w-7xl grow px-4 pt-6 pb-12 sm:px-6 sm:pt-8">
                {can(actor, "account.use") && <WorkerBanner />}
                {children}
              </main>
              <Footer site={site} theme={theme} />
            </PermissionsProvider>
          </QueryProvider>
          <Toaster />
        </CommonMessages>
        <SingleClicks />
      </body>
    </html>
  );
}
