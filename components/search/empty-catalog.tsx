import { Sprout } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import type { Actor } from "@/lib/model/account/actor";
import { canSomewhere } from "@/lib/model/account/permissions";

export function EmptyCatalog({ actor }: { actor: Actor }): ReactNode {
  const t = useTranslations();
  const action = (
    <>
      <LinkButton variant="primary" href="/repositories">
        {!canSomewhere(actor, "repository.edit")
          ? t("search.emptyCatalog.signIn")
          : t("search.emptyCatalog.manageRepositories")}
      </LinkButton>
      {canSomewhere(actor, "dataset.decide") && (
        <LinkButton href="/approvals">{t("search.emptyCatalog.openApprovals")}</LinkButton>
      )}
    </>
  );
  return (
    <Card className="mx-auto max-w-3xl">
      <EmptyState icon={Sprout} title={t("search.emptyCatalog.title")} action={action}>
        {t("search.emptyCatalog.text")}
      </EmptyState>
    </Card>
  );
}
