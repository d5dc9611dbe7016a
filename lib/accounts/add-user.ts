import { recordAudit } from "@/lib/audit/record-audit";
import { isUniqueViolation, transaction, type Transaction } from "@/lib/db";
import type { NewUser, UserView } from "@/lib/model/accounts";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { setMemberships } from "./memberships";
import { findOrCreateOrganisation } from "./organisations";
import { hashPassword } from "./passwords";
import { readUser } from "./users";

export async function addUser(
  actor: Actor,
  { password, ...user }: NewUser & { password: string },
): Promise<UserView> {
  const passwordHash = await hashPassword(password);
  return transaction((tx) => insertUser(tx, actor, { ...user, passwordHash }));
}

export async function insertUser(
  tx: Transaction,
  actor: Actor,
  { email, name, role, organisationIds, organisation, passwordHash }: NewUser & { passwordHash?: string },
): Promise<UserView> {
  const user = await tx.user
    .create({ data: { email, name: name || null, role, passwordHash } })
    .catch((error: unknown) => {
      const message = `A user with the address ${email} already exists.`;
      throw isUniqueViolation(error)
        ? new AppError("conflict", message, [{ field: "email", message }])
        : error;
    });
  const named = organisation ? [(await findOrCreateOrganisation(organisation, tx)).id] : [];
  await setMemberships(tx, user, [...organisationIds, ...named]);

  const view = await readUser(user.id, tx);
  await recordAudit(tx, actor, {
    action: "user.add",
    subjectId: user.id,
    summary: `Added ${email} as ${role === "admin" ? "an administrator" : "a publisher"}`,
    details: { organisations: view.organisations.map(({ name }) => name) },
  });
  return view;
}
