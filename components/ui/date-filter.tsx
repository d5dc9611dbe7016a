"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { TextField } from "./field";

interface DateFilterProps {
  label: string;
  /** A day such as 2024-03-31, or "" for none. */
  value: string;
  onChange: (day: string) => void;
}

export function DateFilter({ label, value, onChange }: DateFilterProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [initial] = useState(value);

  // Follows the Back button and "clear filters". A box that is being typed in would lose its half-typed part.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);

  return (
    <TextField
      ref={input}
      label={label}
      type="date"
      max="9999-12-31"
      defaultValue={initial}
      // A date reports itself after the year's first digit, long before it is meant.
      onChange={({ target: { value: day } }) => (day === "" || day >= "1970") && onChange(day)}
    />
  );
}
