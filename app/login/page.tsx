import Link from "next/link";
import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { PasswordSignIn, ProviderSignIn } from "@/components/accounts/sign-in-forms";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { Notice } from "@/components/ui/notice";
import { needsSetup } from "@/lib/accounts/setup-link";
import { pageActor } from "@/lib/api/page-actor";
import { config } from "@/lib/config";
import { pathAfterSignIn, signInProblemOf } from "@/lib/model/account/sign-in-problems";

export const generateMetadata = titled((t) => t("common.signIn"), { robots: { index: false } });

export default async function LoginPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, unknown>>;
}): Promise<ReactNode> {
  const t = await getTranslations();
  const { next: asked, error, provider } = await searchParams;
  const next = pathAfterSignIn(asked);
  if ((await pageActor()).userId && !error) redirect(next);
  const { HARVEST_OIDC_ISSUER, HARVEST_OIDC_NAME, HARVEST_PUBLIC_URL } = config();

  return (
    <SignInFrame title={t("common.signIn")} description={t("signIn.description")}>
      {typeof error === "string" && <Notice tone="danger">{t(`problems.${signInProblemOf(error)}`)}</Notice>}
      {(await needsSetup()) && (
        <Notice title={t("signIn.noAdministrator")}>{t("signIn.openSetupLink")}</Notice>
      )}
      {HARVEST_OIDC_ISSUER && (
        <>
          <ProviderSignIn
            name={HARVEST_OIDC_NAME}
            next={next}
            publicUrl={HARVEST_PUBLIC_URL}
            startAtOnce={provider === "start"}
          />
          <p className="text-muted flex items-center gap-3 before:grow before:border-t after:grow after:border-t">
            {t("signIn.or")}
          </p>
        </>
      )}
      <PasswordSignIn next={next} />
      <p className="text-center">
        <Link href="/login/forgot" prefetch={false} className="link">
          {t("signIn.forgotLink")}
        </Link>
      </p>
    </SignInFrame>
  );
}
