import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { SiteSettings } from "@/lib/model/site/site";
import type { Theme } from "./theme";
import { ThemeSwitch } from "./theme-switch";

const FOR_PROGRAMS = [
  { name: "apiDocs", url: "/api/docs" },
  { name: "dcatUs", url: "/data.json" },
  { name: "dcatAp", url: "/catalog.ttl" },
] as const;

export function Footer({ site, theme }: { site: SiteSettings; theme: Theme }): ReactNode {
  const t = useTranslations();
  const forPrograms = FOR_PROGRAMS.map(({ name, url }) => ({ label: t(`shell.footer.${name}`), url }));
  return (
    <footer className="text-muted border-t text-sm">
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-6 gap-y-3 px-4 py-5 sm:px-6">
        <p className="grow wrap-anywhere">{site.name}</p>
        <ul className="flex flex-wrap gap-x-5 gap-y-2">
          {[...site.legalLinks, ...forPrograms].map(({ label, url }) => (
            <li key={label + url}>
              <a href={url} className="hover:text-ink underline-offset-2 hover:underline">
                {label}
              </a>
            </li>
          ))}
        </ul>
        <ThemeSwitch initial={theme} />
      </div>
    </footer>
  );
}
