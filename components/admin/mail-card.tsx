import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { FailingDeliveries, TestButton } from "./delivery-status";

export function MailCard({ isConfigured }: { isConfigured: boolean }): ReactNode {
  const t = useTranslations();
  return (
    <Card title={t("admin.mail.title")} actions={isConfigured && <TestButton path="/mail/test" />}>
      <p className="text-muted text-sm">
        {isConfigured ? (
          t("admin.mail.isOn")
        ) : (
          <>{t.rich("admin.mail.isOff", { code: (words) => <code>{words}</code> })}</>
        )}
      </p>
      <FailingDeliveries channel="mail" />
    </Card>
  );
}
