import { recordAudit } from "@/lib/audit/record-audit";
import { transaction, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { UserChanges, UserView } from "@/lib/model/account/account";
import { type Actor, authorise, holdersOf, signedInId } from "@/lib/model/account/actor";
import { can, memberRoleOf, type Role } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { auditedFacts, auditUserChange } from "./audit-user";
import { setMemberships } from "./memberships";
import { lockUser, readUser } from "./users";

export async function updateUser(actor: Actor, changes: UserChanges, ifMatch?: IfMatch): Promise<UserView> {
  authorise(actor, "people.manage");
  return changeUser(actor, changes, ifMatch);
}

export async function updateProfile(
  actor: Actor,
  { name }: { name: string },
  ifMatch?: IfMatch,
): Promise<UserView> {
  return changeUser(actor, { id: signedInId(actor), name }, ifMatch);
}

function changeUser(
  actor: Actor,
  { id, name, role, organisationIds, disabled }: UserChanges,
  ifMatch?: IfMatch,
): Promise<UserView> {
  return transaction(async (tx) => {
    const before = await lockUser(tx, id, ifMatch);
    if (disabled || (role && !administers(role))) await keepAnAdministrator(tx, before);

    const disabledAt = disabled === undefined ? undefined : disabled ? new Date() : null;
    const user = await tx.user.update({
      where: { id },
      data: { name: name === "" ? null : name, role, disabledAt },
    });
    if (role && role !== before.role)
      await tx.membership.updateMany({ where: { userId: id }, data: { role: memberRoleOf(role) } });
    if (role || organisationIds) {
      await setMemberships(tx, user, organisationIds ?? before.organisations.map(({ id }) => id));
    }
    if (disabled) {
      await tx.session.deleteMany({ where: { userId: id } });
      await tx.accountLink.deleteMany({ where: { userId: id } });
    }

    const after = await readUser(id, tx);
    await auditUserChange(tx, actor, before, after);
    return after;
  });
}

/** Repositories belong to organisations, so nothing is orphaned. The audit log keeps the name. */
export async function deleteUser(actor: Actor, { id }: { id: string }, ifMatch?: IfMatch): Promise<void> {
  authorise(actor, "people.manage");
  return transaction(async (tx) => {
    const user = await lockUser(tx, id, ifMatch);
    await keepAnAdministrator(tx, user);
    await tx.user.delete({ where: { id } });
    await recordAudit(tx, actor, {
      action: "user.delete",
      subjectId: id,
      summary: message("accounts.audit.deleted", { email: user.email }),
      details: auditedFacts(user),
    });
  });
}

/** One who has yet to accept their invitation does not count: they may never come. */
async function keepAnAdministrator(tx: Transaction, leaving: UserView): Promise<void> {
  if (!administers(leaving.role) || leaving.status === "disabled") return;
  const canSignIn = [
    { passwordHash: { not: null } },
    { oidcSubject: { not: null } },
    { tokens: { some: {} } },
  ];
  const others = await tx.user.count({
    where: { AND: holdersOf("people.manage"), disabledAt: null, id: { not: leaving.id }, OR: canSignIn },
  });
  if (others === 0) {
    throw new AppError("conflict", message("accounts.lastAdministrator", { email: leaving.email }));
  }
}

function administers(role: Role | null): boolean {
  return can({ role: role ?? "visitor", memberships: [] }, "people.manage");
}
