import { recordAudit } from "@/lib/audit/record-audit";
import { transaction, type Transaction } from "@/lib/db";
import type { UserChanges, UserView } from "@/lib/model/accounts";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { setMemberships } from "./memberships";
import { readUser } from "./users";

export function updateUser(
  actor: Actor,
  { id, name, role, organisationIds, disabled }: UserChanges,
): Promise<UserView> {
  return transaction(async (tx) => {
    await tx.sql.lock("administrators");
    const before = await readUser(id, tx);
    if (disabled || role === "publisher") await keepAnAdministrator(tx, before);

    const disabledAt = disabled === undefined ? undefined : disabled ? new Date() : null;
    const user = await tx.user.update({
      where: { id },
      data: { name: name === "" ? null : name, role, disabledAt },
    });
    if (role || organisationIds) {
      await setMemberships(tx, user, organisationIds ?? before.organisations.map(({ id }) => id));
    }
    if (disabled) {
      await tx.session.deleteMany({ where: { userId: id } });
      await tx.accountLink.deleteMany({ where: { userId: id } });
    }

    const after = await readUser(id, tx);
    const changes = describeChanges(before, after);
    if (changes) {
      await recordAudit(tx, actor, {
        action: "user.update",
        subjectId: id,
        summary: `Changed ${user.email}: ${changes}`,
      });
    }
    return after;
  });
}

/** Repositories belong to organisations, so nothing is orphaned. The audit log keeps the name. */
export function deleteUser(actor: Actor, { id }: { id: string }): Promise<void> {
  return transaction(async (tx) => {
    await tx.sql.lock("administrators");
    const user = await readUser(id, tx);
    await keepAnAdministrator(tx, user);
    await tx.user.delete({ where: { id } });
    await recordAudit(tx, actor, { action: "user.delete", subjectId: id, summary: `Deleted ${user.email}` });
  });
}

/** One who has yet to accept their invitation does not count: they may never come. */
async function keepAnAdministrator(tx: Transaction, leaving: UserView): Promise<void> {
  if (leaving.role !== "admin" || leaving.status === "disabled") return;
  const canSignIn = [
    { passwordHash: { not: null } },
    { oidcSubject: { not: null } },
    { tokens: { some: {} } },
  ];
  const others = await tx.user.count({
    where: { role: "admin", disabledAt: null, id: { not: leaving.id }, OR: canSignIn },
  });
  if (others === 0) {
    throw new AppError("conflict", `${leaving.email} is the last administrator; appoint another one first.`);
  }
}

function describeChanges(before: UserView, after: UserView): string {
  const facts = (user: UserView): Record<string, string | null> => ({
    name: user.name,
    role: user.role,
    status: user.status,
    organisations: user.organisations.map(({ name }) => name).join(", "),
  });
  const was = facts(before);
  return Object.entries(facts(after))
    .filter(([fact, value]) => value !== was[fact])
    .map(([fact, value]) => `${fact} from ${was[fact] || "none"} to ${value || "none"}`)
    .join("; ");
}
