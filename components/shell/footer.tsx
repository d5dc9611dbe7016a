import type { ReactNode } from "react";
import type { SiteSettings } from "@/lib/model/site";
import type { Theme } from "./theme";
import { ThemeSwitch } from "./theme-switch";

const FOR_PROGRAMS = [
  { label: "API documentation", url: "/api/docs" },
  { label: "data.json", url: "/data.json" },
  { label: "DCAT-AP", url: "/catalog.ttl" },
];

export function Footer({ site, theme }: { site: SiteSettings; theme: Theme }): ReactNode {
  return (
    <footer className="text-muted border-t text-sm">
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-6 gap-y-3 px-4 py-5 sm:px-6">
        <p className="grow wrap-anywhere">{site.name}</p>
        <ul className="flex flex-wrap gap-x-5 gap-y-2">
          {[...site.legalLinks, ...FOR_PROGRAMS].map(({ label, url }) => (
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
