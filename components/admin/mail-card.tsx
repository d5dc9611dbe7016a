import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { FailingDeliveries, TestButton } from "./delivery-status";

export function MailCard({ isConfigured }: { isConfigured: boolean }): ReactNode {
  return (
    <Card title="Mail" actions={isConfigured && <TestButton path="/mail/test" />}>
      <p className="text-muted text-sm">
        {isConfigured ? (
          "Notifications, invitations and password resets go out by mail. A test goes to your own address."
        ) : (
          <>
            This portal sends no mail. To turn it on, start it with <code>HARVEST_SMTP_URL</code> and{" "}
            <code>HARVEST_MAIL_FROM</code>.
          </>
        )}
      </p>
      <FailingDeliveries channel="mail" />
    </Card>
  );
}
