import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AdminFrame } from "@/components/admin/admin-frame";
import { LogoCard } from "@/components/admin/logo-card";
import { MailCard } from "@/components/admin/mail-card";
import { CatalogCard, LockedFieldsCard, RetentionCard, SiteCard } from "@/components/admin/settings-cards";
import { WebhooksCard } from "@/components/admin/webhooks-card";
import { requirePageActor } from "@/lib/api/page-actor";
import { canSendMail } from "@/lib/mail/mail";
import { siteSettings } from "@/lib/site/settings";

export const metadata: Metadata = { title: "Site settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  await requirePageActor("admin");
  const settings = await siteSettings();
  return (
    <AdminFrame section="settings">
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <div className="min-w-0 space-y-6">
          <SiteCard settings={settings} />
          <LogoCard logoUrl={settings.logoUrl} />
          <CatalogCard settings={settings} />
        </div>
        <div className="min-w-0 space-y-6">
          <LockedFieldsCard settings={settings} />
          <RetentionCard settings={settings} />
          <WebhooksCard />
          <MailCard isConfigured={canSendMail()} />
        </div>
      </div>
    </AdminFrame>
  );
}
