"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { type Theme, THEME_COOKIE, THEMES } from "./theme";

const ICONS = { system: Monitor, light: Sun, dark: Moon };
const YEAR_IN_SECONDS = 365 * 24 * 3600;

function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}

export function ThemeSwitch({ initial }: { initial: Theme }): ReactNode {
  const t = useTranslations();
  const [chosen, setChosen] = useState(initial);
  return (
    <div role="group" aria-label={t("shell.theme")} className="bg-surface flex rounded-full border p-0.5">
      {THEMES.map((theme) => {
        const Icon = ICONS[theme];
        const label = t(`shell.themes.${theme}`);
        return (
          <button
            key={theme}
            type="button"
            title={label}
            aria-label={label}
            aria-pressed={theme === chosen}
            className="hover:text-ink aria-pressed:bg-accent-soft aria-pressed:text-accent rounded-full p-1.5"
            onClick={() => {
              applyTheme(theme);
              setChosen(theme);
            }}
          >
            <Icon className="size-4" />
          </button>
        );
      })}
    </div>
  );
}
