import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PreferencesCard } from "@/components/accounts/preferences-card";
import { PasswordCard, ProfileCard } from "@/components/accounts/profile-cards";
import { TokensCard } from "@/components/accounts/tokens-card";
import { PageHeader } from "@/components/ui/page-header";
import { signedInId } from "@/lib/accounts/signed-in-id";
import { readUser } from "@/lib/accounts/users";
import { requirePageActor } from "@/lib/api/page-actor";
import { readPreferences } from "@/lib/notifications/preferences";

export const metadata: Metadata = { title: "Your account" };

export default async function AccountPage(): Promise<ReactNode> {
  const actor = await requirePageActor("publisher");
  const [user, preferences] = await Promise.all([readUser(signedInId(actor)), readPreferences(actor)]);
  return (
    <>
      <PageHeader title="Your account" />
      <div className="grid gap-6 lg:grid-cols-2">
        <ProfileCard user={user} />
        <PasswordCard user={user} />
        <PreferencesCard {...preferences} />
        <TokensCard />
      </div>
    </>
  );
}
