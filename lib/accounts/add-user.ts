import { recordAudit } from "@/lib/audit/record-audit";
import { isUniqueViolation, transaction, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { NewUser, UserView } from "@/lib/model/account/account";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { takenField } from "@/lib/model/errors";
import { setMemberships } from "./memberships";
import { findOrCreateOrganisation } from "./organisations";
import { hashPassword } from "./sign-in/passwords";
import { readUser } from "./users";

export async function addUser(
  actor: Actor,
  { password, ...user }: NewUser & { password: string },
): Promise<UserView> {
  authorise(actor, "people.manage");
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
      const taken = message("accounts.emailTaken", { email });
      throw isUniqueViolation(error) ? takenField("email", taken) : error;
    });
  const named = organisation ? [(await findOrCreateOrganisation(organisation, tx)).id] : [];
  await setMemberships(tx, user, [...organisationIds, ...named]);

  const view = await readUser(user.id, tx);
  await recordAudit(tx, actor, {
    action: "user.add",
    subjectId: user.id,
    summary: message("accounts.audit.added", { email, role }),
    details: { organisations: view.organisations.map(({ name }) => name) },
  });
  return view;
}
