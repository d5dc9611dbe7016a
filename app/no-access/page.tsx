import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { LinkButton } from "@/components/ui/button";
import { pageActor } from "@/lib/api/page-actor";
import { can } from "@/lib/model/account/permissions";

export const generateMetadata = titled((t) => t("signIn.noAccess.title"), { robots: { index: false } });

export default async function NoAccessPage(): Promise<ReactNode> {
  const t = await getTranslations();
  const actor = await pageActor();
  const { userId, name } = actor;
  if (!userId) redirect("/login");
  if (can(actor, "people.manage")) redirect("/");

  const isWaiting = !can(actor, "account.use");
  return (
    <SignInFrame
      title={isWaiting ? t("signIn.noAccess.waitingTitle") : t("signIn.noAccess.adminsOnlyTitle")}
      description={t("signIn.noAccess.signedInAs", { name })}
    >
      <p>{isWaiting ? t("signIn.noAccess.waitingText") : t("signIn.noAccess.adminsOnlyText")}</p>
      <LinkButton href={isWaiting ? "/" : "/repositories"} className="w-full">
        {isWaiting ? t("common.searchCatalog") : t("signIn.noAccess.goToRepositories")}
      </LinkButton>
    </SignInFrame>
  );
}
