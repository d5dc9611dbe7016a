"use client";

import { Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useState } from "react";
import { Button } from "./button";

export function CopyButton({ text, label }: { text: string; label?: string }): ReactNode {
  const t = useTranslations();
  const [outcome, setOutcome] = useState<string>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome(t("common.copied"));
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      setOutcome(t("common.copyByHand"));
    }
  }

  return (
    <Button size="sm" onClick={copy} onBlur={() => setOutcome(undefined)}>
      <Copy />
      <span aria-live="polite">{outcome ?? label ?? t("common.copy")}</span>
    </Button>
  );
}
