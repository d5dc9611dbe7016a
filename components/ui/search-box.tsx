"use client";

import clsx from "clsx";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

interface SearchBoxProps {
  label: string;
  value: string;
  /** Called once typing pauses. */
  onChange: (text: string) => void;
  className?: string;
}

export function SearchBox({ label, value, onChange, className }: SearchBoxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);

  useEffect(() => () => window.clearTimeout(timer.current), []);
  // Follows the Back button and "clear filters", but never overwrites what is being typed.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);

  return (
    <div className={clsx("relative", className)}>
      <Search className="text-muted pointer-events-none absolute top-1/2 left-2.5 size-4 -translate-y-1/2" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        defaultValue={value}
        className="control pl-8"
        onChange={({ target }) => {
          window.clearTimeout(timer.current);
          timer.current = window.setTimeout(() => onChange(target.value), 250);
        }}
      />
    </div>
  );
}
