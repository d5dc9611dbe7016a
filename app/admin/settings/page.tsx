import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { AdminFrame } from "@/components/admin/admin-frame";
import { MailCard } from "@/components/admin/mail-card";
import { SettingsCards } from "@/components/admin/settings-cards";
import { WebhooksCard } from "@/components/admin/webhooks-card";
import { requirePageActor } from "@/lib/api/page-actor";
import { canSendMail } from "@/lib/mail/mail";
import { readSettings } from "@/lib/site/settings";

export const generateMetadata = titled((t) => t("admin.settings.title"));

export default async function SettingsPage(): Promise<ReactNode> {
  const settings = await readSettings(await requirePageActor("site.configure"));
  return (
    <AdminFrame section="settings">
      <SettingsCards settings={settings}>
        <WebhooksCard />
        <MailCard isConfigured={canSendMail()} />
      </SettingsCards>
    </AdminFrame>
  );
}
