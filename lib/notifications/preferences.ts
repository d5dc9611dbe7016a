import { db, type Prisma, type Rows, transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { editable } from "@/lib/editable";
import { canSendMail } from "@/lib/mail/mail";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { type Actor, holdersOf, membersWith, signedInId } from "@/lib/model/account/actor";
import {
  Channels,
  NotificationKind,
  Preferences,
  type PreferencesView,
} from "@/lib/model/account/notifications";
import { type Action, canSomewhere } from "@/lib/model/account/permissions";
import type { IfMatch } from "@/lib/model/etag";

export interface Topic {
  kind: NotificationKind;
  /** Whose repository it concerns, if any. */
  organisationId?: string;
}

/** Each kind goes to those who may do this, in the organisation concerned or everywhere. */
const AUDIENCES: Record<NotificationKind, { action: Action; membersOnly?: true }> = {
  "job-failed": { action: "repository.read" },
  "job-finished": { action: "repository.read" },
  "withdrawals-held": { action: "repository.read" },
  "table-held": { action: "table.manage" },
  "repository-submitted": { action: "repository.accept" },
  "repository-verdict": { action: "repository.edit", membersOnly: true },
  "account-waiting": { action: "people.manage" },
  digest: { action: "dataset.decide" },
};

const EDITABLE = editable<Preferences>(
  () => message("notifications.preferences"),
  Object.fromEntries(
    NotificationKind.options.map((kind) => [
      kind,
      {
        label: message(`labels.notificationKinds.${kind}`),
        show: (chosen: Preferences) => namesOf(chosen[kind]),
      },
    ]),
  ),
);

/** The people who may be told of an event. */
export function audienceOf({ kind, organisationId }: Topic): Prisma.UserWhereInput {
  const { action, membersOnly } = AUDIENCES[kind];
  const told = membersOnly ? membersWith(action, organisationId ?? "") : holdersOf(action, organisationId);
  return { disabledAt: null, role: { not: null }, ...told };
}

export function channelsFor(user: Pick<Rows.User, "preferences">, kind: NotificationKind): Channels {
  const byDefault = kind !== "job-finished";
  return parseJsonColumn(Preferences, user.preferences)[kind] ?? { portal: byDefault, email: byDefault };
}

export async function readPreferences(actor: Actor): Promise<PreferencesView> {
  return viewOf(actor, await db.user.findUniqueOrThrow({ where: { id: signedInId(actor) } }));
}

export async function updatePreferences(
  actor: Actor,
  { preferences }: { preferences: Preferences },
  ifMatch?: IfMatch,
): Promise<PreferencesView> {
  const where = { id: signedInId(actor) };
  return transaction(async (tx) => {
    await tx.sql.lock(`preferences:${where.id}`);
    const user = await tx.user.findUniqueOrThrow({ where });
    EDITABLE.requireUnchanged(viewOf(actor, user).preferences, ifMatch);
    const chosen = { ...parseJsonColumn(Preferences, user.preferences), ...preferences };
    return viewOf(actor, await tx.user.update({ where, data: { preferences: JSON.stringify(chosen) } }));
  });
}

function viewOf(actor: Actor, user: Rows.User): PreferencesView {
  const kinds = NotificationKind.options.filter((kind) => canSomewhere(actor, AUDIENCES[kind].action));
  const preferences = Object.fromEntries(kinds.map((kind) => [kind, channelsFor(user, kind)]));
  return { preferences, mailAvailable: canSendMail(), etag: EDITABLE.etag(preferences) };
}

function namesOf(chosen?: Channels): string[] {
  return Channels.keyof().options.flatMap((channel) =>
    chosen?.[channel] ? say(message(`labels.channels.${channel}`)) : [],
  );
}
