import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { ChoosePasswordForm } from "@/components/accounts/link-forms";
import { DeadLink, SignInFrame } from "@/components/accounts/sign-in-frame";
import { findLink } from "@/lib/accounts/links";
import { readTokens } from "@/lib/accounts/tokens";

export const generateMetadata = titled((t) => t("signIn.password.title"), { robots: { index: false } });

export default async function SetPasswordPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: unknown }>;
}): Promise<ReactNode> {
  const t = await getTranslations();
  const token = String((await searchParams).token);
  const link = await findLink(token);
  if (!link?.user) return <DeadLink>{t("signIn.password.askForLink")}</DeadLink>;

  const { items: apiTokens } = await readTokens(link.user.id);
  const isInvitation = link.purpose === "invitation";
  return (
    <SignInFrame
      title={isInvitation ? t("signIn.password.welcome") : t("signIn.password.resetHeading")}
      description={isInvitation ? t("signIn.password.invitationText") : t("signIn.password.resetText")}
    >
      <ChoosePasswordForm
        token={token}
        email={link.user.email}
        asksName={isInvitation && !link.user.name}
        apiTokens={apiTokens}
      />
    </SignInFrame>
  );
}
