import { signedInId } from "@/lib/accounts/signed-in-id";
import { db, type Rows, transaction } from "@/lib/db";
import { canSendMail } from "@/lib/mail/mail";
import type { Actor } from "@/lib/model/actor";
import {
  type Channels,
  NotificationKind,
  type Preferences,
  type PreferencesView,
} from "@/lib/model/notifications";

/** Who hears of each kind: administrators, the members of the organisation concerned, or both. */
export const AUDIENCES: Record<NotificationKind, { admins: boolean; members: boolean }> = {
  "job-failed": { admins: true, members: true },
  "job-finished": { admins: true, members: true },
  "withdrawals-held": { admins: true, members: true },
  "repository-submitted": { admins: true, members: false },
  "repository-verdict": { admins: false, members: true },
  "account-waiting": { admins: true, members: false },
  digest: { admins: true, members: false },
};

export function channelsFor(user: Pick<Rows.User, "preferences">, kind: NotificationKind): Channels {
  const byDefault = kind !== "job-finished";
  return (JSON.parse(user.preferences) as Preferences)[kind] ?? { portal: byDefault, email: byDefault };
}

export async function readPreferences(actor: Actor): Promise<PreferencesView> {
  const user = await db.user.findUniqueOrThrow({ where: { id: signedInId(actor) } });
  const kinds = NotificationKind.options.filter((kind) => actor.role === "admin" || AUDIENCES[kind].members);
  return {
    preferences: Object.fromEntries(kinds.map((kind) => [kind, channelsFor(user, kind)])),
    mailAvailable: canSendMail(),
  };
}

export async function updatePreferences(
  actor: Actor,
  { preferences }: { preferences: Preferences },
): Promise<PreferencesView> {
  const where = { id: signedInId(actor) };
  await transaction(async (tx) => {
    await tx.sql.lock(`preferences:${where.id}`);
    const before = JSON.parse((await tx.user.findUniqueOrThrow({ where })).preferences) as Preferences;
    await tx.user.update({ where, data: { preferences: JSON.stringify({ ...before, ...preferences }) } });
  });
  return readPreferences(actor);
}
