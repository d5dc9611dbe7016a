"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import type { Channels, NotificationKind, PreferencesView } from "@/lib/model/notifications";
import { KIND_NAMES } from "./labels";

const CHANNELS: [keyof Channels, string][] = [
  ["portal", "In the portal"],
  ["email", "By mail"],
];

interface Change {
  kind: NotificationKind;
  before: Channels;
  after: Channels;
}

export function PreferencesCard({ preferences: saved, mailAvailable }: PreferencesView): ReactNode {
  const isInteractive = useIsInteractive();
  const [preferences, setPreferences] = useState(saved);
  const show = (kind: NotificationKind, channels: Channels): void =>
    setPreferences((all) => ({ ...all, [kind]: channels }));
  const save = useMutation({
    scope: { id: "preferences" },
    mutationFn: ({ kind, after }: Change) =>
      api.patch("/notifications/preferences", { preferences: { [kind]: after } }),
    onError(error, { kind, before }) {
      show(kind, before);
      toastError(error);
    },
  });

  function change(kind: NotificationKind, before: Channels, after: Channels): void {
    show(kind, after);
    save.mutate({ kind, before, after });
  }

  const channels = CHANNELS.filter(([channel]) => mailAvailable || channel === "portal");
  return (
    <Card
      flush
      title="Notifications"
      description={`Changes are saved as you make them.${mailAvailable ? "" : " This portal sends no mail."}`}
    >
      <table className="w-full text-sm">
        <thead className="text-muted text-xs">
          <tr>
            <th scope="col" className="px-4 py-2.5 text-left font-medium sm:px-5">
              Event
            </th>
            {channels.map(([channel, label]) => (
              <th key={channel} scope="col" className="w-20 px-2 font-medium sm:w-28">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(Object.entries(preferences) as [NotificationKind, Channels][]).map(([kind, chosen]) => (
            <tr key={kind} className="border-t">
              <th scope="row" className="px-4 py-2.5 text-left font-normal sm:px-5">
                {KIND_NAMES[kind]}
              </th>
              {channels.map(([channel, label]) => (
                <td key={channel} className="text-center">
                  <input
                    type="checkbox"
                    className="size-4 align-middle"
                    aria-label={`${KIND_NAMES[kind]}: ${label.toLowerCase()}`}
                    disabled={!isInteractive}
                    checked={chosen[channel]}
                    onChange={({ target }) => change(kind, chosen, { ...chosen, [channel]: target.checked })}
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
