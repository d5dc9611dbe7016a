"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { Button } from "./button";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }): ReactNode {
  const [outcome, setOutcome] = useState<string>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      setOutcome("Select the text to copy it");
    }
  }

  return (
    <Button size="sm" onClick={copy} onBlur={() => setOutcome(undefined)}>
      <Copy />
      <span aria-live="polite">{outcome ?? label}</span>
    </Button>
  );
}
