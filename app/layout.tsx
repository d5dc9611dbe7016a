import type { Metadata } from "next";
import { cookies } from "next/headers";
import { connection } from "next/server";
import { cache, type ReactNode } from "react";
import { Footer } from "@/components/shell/footer";
import { Header } from "@/components/shell/header";
import { QueryProvider } from "@/components/shell/query-provider";
import { WorkerBanner } from "@/components/shell/staff";
import { THEME_COOKIE, THEMES } from "@/components/shell/theme";
import { Toaster } from "@/components/ui/toast";
import { pageActor } from "@/lib/api/page-actor";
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
  const [site, actor, jar] = await Promise.all([currentSite(), pageActor(), cookies()]);
  const theme = THEMES.find((name) => name === jar.get(THEME_COOKIE)?.value) ?? "system";

  return (
    <html lang="en" data-theme={theme}>
      <body className="bg-page text-ink flex min-h-dvh flex-col antialiased">
        <a
          href="#content"
          className="bg-surface fixed top-2 left-2 z-50 rounded-md px-3 py-2 text-sm font-medium not-focus:sr-only"
        >
          Skip to content
        </a>
        {/* The key drops one person's cached replies when another signs in. */}
        <QueryProvider key={actor.userId}>
          <Header site={site} actor={actor} />
          <main id="content" className="mx-auto w-full max-w-7xl grow px-4 pt-6 pb-12 sm:px-6 sm:pt-8">
            {actor.role !== "visitor" && <WorkerBanner isAdmin={actor.role === "admin"} />}
            {children}
          </main>
          <Footer site={site} theme={theme} />
        </QueryProvider>
        <Toaster />
      </body>
    </html>
  );
}
