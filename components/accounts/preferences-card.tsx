"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { toastError } from "@/components/ui/toast";
import { useDraft } from "@/lib/client/use-draft";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import type { Channels, NotificationKind, PreferencesView } from "@/lib/model/account/notifications";

const CHANNELS: (keyof Channels)[] = ["portal", "email"];

export function PreferencesCard({ opened }: { opened: PreferencesView }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const isInteractive = useIsInteractive();
  const draft = useDraft("/notifications/preferences", opened, ({ preferences }) => ({ preferences }));
  const { preferences } = draft.values;
  const { mailAvailable } = opened;

  // Not `useAction`, which would ignore a tick that is made while the one before is being saved.
  function change(kind: NotificationKind, channels: Channels): void {
    draft
      .apply({ preferences: { ...preferences, [kind]: channels } })
      .then(() => router.refresh(), toastError);
  }

  const channels = CHANNELS.filter((channel) => mailAvailable || channel === "portal");
  return (
    <Card
      flush
      title={t("signedIn.notifications")}
      description={
        mailAvailable ? t("account.preferences.description") : t("account.preferences.descriptionWithoutMail")
      }
    >
      <table className="w-full text-sm">
        <thead className="text-muted text-xs">
          <tr>
            <th scope="col" className="px-4 py-2.5 text-left font-medium sm:px-5">
              {t("account.preferences.event")}
            </th>
            {channels.map((channel) => (
              <th key={channel} scope="col" className="w-20 px-2 font-medium sm:w-28">
                {t(`account.preferences.channels.${channel}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(Object.entries(preferences) as [NotificationKind, Channels][]).map(([kind, chosen]) => (
            <tr key={kind} className="border-t">
              <th scope="row" className="px-4 py-2.5 text-left font-normal sm:px-5">
                {t(`staff.notificationKinds.${kind}`)}
              </th>
              {channels.map((channel) => (
                <td key={channel} className="text-center">
                  <input
                    type="checkbox"
                    className="size-4 align-middle"
                    aria-label={t(`account.preferences.boxes.${channel}`, {
                      event: t(`staff.notificationKinds.${kind}`),
                    })}
                    disabled={!isInteractive}
                    checked={chosen[channel]}
                    onChange={({ target }) => change(kind, { ...chosen, [channel]: target.checked })}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
