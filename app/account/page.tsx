import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { PreferencesCard } from "@/components/accounts/preferences-card";
import { ProfileCards } from "@/components/accounts/profile-cards";
import { TokensCard } from "@/components/accounts/tokens-card";
import { PageHeader } from "@/components/ui/page-header";
import { listOwnTokens } from "@/lib/accounts/tokens";
import { getAccount } from "@/lib/accounts/users";
import { requirePageActor } from "@/lib/api/page-actor";
import { readPreferences } from "@/lib/notifications/preferences";

export const generateMetadata = titled((t) => t("signedIn.yourAccount"));

export default async function AccountPage(): Promise<ReactNode> {
  const t = await getTranslations();
  const actor = await requirePageActor("account.use");
  const [user, tokens, preferences] = await Promise.all([
    getAccount(actor),
    listOwnTokens(actor),
    readPreferences(actor),
  ]);
  return (
    <>
      <PageHeader title={t("signedIn.yourAccount")} />
      <div className="grid gap-6 lg:grid-cols-2">
        <ProfileCards user={user} tokens={tokens} />
        <PreferencesCard opened={preferences} />
        <TokensCard />
      </div>
    </>
  );
}
