import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadLink, Gate } from "@/components/accounts/gate";
import { ChoosePasswordForm } from "@/components/accounts/link-forms";
import { findLink } from "@/lib/accounts/links";

export const metadata: Metadata = { title: "Choose a password", robots: { index: false } };

export default async function SetPasswordPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: unknown }>;
}): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const link = await findLink(token);
  if (!link?.user) return <DeadLink>If you still need one, ask an administrator for a new link.</DeadLink>;

  const isInvitation = link.purpose === "invitation";
  return (
    <Gate
      title={isInvitation ? "Welcome" : "Choose a new password"}
      description={
        isInvitation ? "Choose a password to finish your account." : "This signs you out everywhere else."
      }
    >
      <ChoosePasswordForm token={token} email={link.user.email} asksName={isInvitation && !link.user.name} />
    </Gate>
  );
}
