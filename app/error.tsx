"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/shell/dead-end";
import { Button } from "@/components/ui/button";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const t = useTranslations();
  return (
    <DeadEnd
      title={t("shell.error.title")}
      actions={
        <Button variant="primary" onClick={() => window.location.reload()}>
          {t("common.tryAgain")}
        </Button>
      }
    >
      {error.digest ? t("shell.error.textWithReference", { digest: error.digest }) : t("shell.error.text")}
    </DeadEnd>
  );
}
