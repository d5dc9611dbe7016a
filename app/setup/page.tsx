import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { SetupForm } from "@/components/accounts/link-forms";
import { DeadLink, SignInFrame } from "@/components/accounts/sign-in-frame";
import { isSetupLink } from "@/lib/accounts/setup-link";

export const generateMetadata = titled((t) => t("signIn.setup.title"), { robots: { index: false } });

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: unknown }>;
}): Promise<ReactNode> {
  const t = await getTranslations();
  const token = String((await searchParams).token);
  if (!(await isSetupLink(token))) {
    return <DeadLink>{t("signIn.setup.newLinkAtStart")}</DeadLink>;
  }
  return (
    <SignInFrame title={t("signIn.setup.heading")} description={t("signIn.setup.description")}>
      <SetupForm token={token} />
    </SignInFrame>
  );
}
