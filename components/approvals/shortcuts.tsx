import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";

export interface Shortcut {
  key: string;
  label: string;
  /** Missing while there is nothing for it to do. */
  run: (() => void) | undefined;
  /** Whether holding the key down repeats it. No decision does. */
  repeats?: boolean;
}

// eslint-disable-next-line messages/no-bare-text -- a selector
const TAKES_KEYS = "input:not([type=checkbox]), textarea, select, [role=menu]";

/** Listens for single keys, and shows what they do. They can be turned off, since dictation types letters too. */
export function Shortcuts({ shortcuts }: { shortcuts: Shortcut[] }): ReactNode {
  const t = useTranslations();
  const [isOn, setOn] = useState(true);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!isOn || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    const shortcut = shortcuts.find(({ key }) => key === event.key);
    if (!shortcut?.run || (event.repeat && !shortcut.repeats)) return;
    event.preventDefault();
    shortcut.run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);

  return (
    <div className="text-muted flex min-h-6 flex-wrap items-center gap-x-4 gap-y-1.5 text-xs max-sm:hidden">
      <label className="flex items-center gap-1.5 font-medium">
        <input type="checkbox" checked={isOn} onChange={() => setOn(!isOn)} />{" "}
        {t("approvals.keyboardShortcuts")}
      </label>
      {isOn &&
        shortcuts.map(({ key, label }) => (
          <span key={key}>
            <kbd className="bg-surface text-ink mr-1 inline-block min-w-5 rounded border border-b-2 px-1 text-center font-mono">
              {key}
            </kbd>{" "}
            {label}
          </span>
        ))}
    </div>
  );
}
