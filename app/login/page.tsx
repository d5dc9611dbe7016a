import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Gate } from "@/components/accounts/gate";
import { PasswordSignIn, ProviderSignIn } from "@/components/accounts/sign-in-forms";
import { Notice } from "@/components/ui/notice";
import { needsSetup } from "@/lib/accounts/setup-link";
import { pageActor } from "@/lib/api/page-actor";
import { config } from "@/lib/config";
import { explainSignInProblem, pathAfterSignIn } from "@/lib/model/sign-in-problems";

export const metadata: Metadata = { title: "Sign in", robots: { index: false } };

export default async function LoginPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, unknown>>;
}): Promise<ReactNode> {
  const { next: asked, error, provider } = await searchParams;
  const next = pathAfterSignIn(asked);
  if ((await pageActor()).userId && !error) redirect(next);
  const { HARVEST_OIDC_ISSUER, HARVEST_OIDC_NAME, HARVEST_PUBLIC_URL } = config();

  return (
    <Gate title="Sign in" description="For publishers and administrators. The catalog is open to everyone.">
      {typeof error === "string" && <Notice tone="danger">{explainSignInProblem(error)}</Notice>}
      {(await needsSetup()) && (
        <Notice title="This portal has no administrator yet">
          Open the set-up link that the server printed when it started.
        </Notice>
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
            or
          </p>
        </>
      )}
      <PasswordSignIn next={next} />
      <p className="text-center">
        <Link href="/login/forgot" prefetch={false} className="link">
          Forgot your password?
        </Link>
      </p>
    </Gate>
  );
}
