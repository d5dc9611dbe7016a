import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DeadEnd } from "@/components/shell/dead-end";
import { LinkButton } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  const t = useTranslations();
  return (
    <DeadEnd
      title={t("shell.notFound.title")}
      actions={
        <LinkButton href="/" variant="primary">
          {t("common.searchCatalog")}
        </LinkButton>
      }
    >
      {t("shell.notFound.text")}
    </DeadEnd>
  );
}
