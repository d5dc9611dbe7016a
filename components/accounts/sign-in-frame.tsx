import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";

/** The narrow frame of the pages that people see before they are let in. */
export function SignInFrame({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto max-w-sm py-4 sm:py-12">
      <h1 className="text-center text-2xl font-semibold tracking-tight text-balance">{title}</h1>
      {description && (
        <p className="text-muted mt-2 text-center text-sm text-balance wrap-anywhere">{description}</p>
      )}
      <Card className="mt-6">
        <div className="space-y-4 text-sm">{children}</div>
      </Card>
    </div>
  );
}

export function DeadLink({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations();
  return (
    <SignInFrame title={t("signIn.deadLink.title")} description={t("signIn.deadLink.description")}>
      <p>{children}</p>
      <LinkButton href="/login" className="w-full">
        {t("signIn.deadLink.goToSignIn")}
      </LinkButton>
    </SignInFrame>
  );
}
