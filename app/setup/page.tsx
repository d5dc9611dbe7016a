import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DeadLink, Gate } from "@/components/accounts/gate";
import { SetupForm } from "@/components/accounts/link-forms";
import { isSetupLink } from "@/lib/accounts/setup-link";

export const metadata: Metadata = { title: "Set up", robots: { index: false } };

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: unknown }>;
}): Promise<ReactNode> {
  const token = String((await searchParams).token);
  if (!(await isSetupLink(token))) {
    return (
      <DeadLink>Until the portal has an administrator, it prints a new link each time it starts.</DeadLink>
    );
  }
  return (
    <Gate title="Create the first administrator" description="You can invite everyone else afterwards.">
      <SetupForm token={token} />
    </Gate>
  );
}
