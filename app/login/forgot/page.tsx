import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { ForgottenPassword } from "@/components/accounts/sign-in-forms";
import { SignInFrame } from "@/components/accounts/sign-in-frame";
import { canSendMail } from "@/lib/mail/mail";

export const generateMetadata = titled((t) => t("signIn.forgot.title"), { robots: { index: false } });
export const dynamic = "force-dynamic";

export default function ForgotPage(): ReactNode {
  const t = useTranslations();
  return (
    <SignInFrame title={t("signIn.forgot.title")}>
      {canSendMail() ? (
        <ForgottenPassword />
      ) : (
        <>
          <p>{t("signIn.forgot.noMail")}</p>
          <p className="text-muted">
            {t.rich("signIn.forgot.byCommand", { code: (words) => <code>{words}</code> })}
          </p>
        </>
      )}
      <p className="text-center">
        <Link href="/login" className="link">
          {t("signIn.forgot.back")}
        </Link>
      </p>
    </SignInFrame>
  );
}
