import type { z } from "zod";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, transaction, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { ChosenPassword, PasswordChange, UserView } from "@/lib/model/account/account";
import { type Actor, signedInId } from "@/lib/model/account/actor";
import { type AppError, invalidField } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { fingerprint } from "@/lib/secrets";
import { auditUserChange } from "./audit-user";
import { deadLink, findLink, spendLink } from "./links";
import { hashPassword, verifyPassword } from "./sign-in/passwords";
import { enforceRateLimit } from "./sign-in/rate-limit";
import { forgiveGuesses } from "./sign-in/sign-in";
import { revokeAllTokens } from "./tokens";
import { lockUser, readUser, requireUserUnchanged } from "./users";

interface Replacement {
  passwordHash: string;
  revokeTokens: boolean;
  keptSession?: string;
}

/** Uses an invitation or a reset link. */
export async function choosePassword(
  actor: Actor,
  { token, name, password, revokeTokens }: z.infer<typeof ChosenPassword>,
  address: string,
): Promise<UserView> {
  const link = await findLink(token);
  if (!link?.user || link.user.disabledAt) throw deadLink();

  const { id, email } = link.user;
  const passwordHash = await hashPassword(password);
  const owner = { ...actor, userId: id, name: email };
  await transaction(async (tx) => {
    const before = await lockUser(tx, id);
    await spendLink(tx, link);
    if (name) {
      await tx.user.update({ where: { id }, data: { name } });
      await auditUserChange(tx, owner, before, { ...before, name });
    }
    const summary = message("accounts.audit.passwordChosen", { email });
    await recordAudit(tx, owner, { action: "user.password", subjectId: id, summary });
    await storePassword(tx, owner, { passwordHash, revokeTokens });
  });
  await forgiveGuesses(email, address);
  return readUser(id);
}

export async function changePassword(
  actor: Actor,
  { currentPassword, password, revokeTokens }: z.infer<typeof PasswordChange>,
  ifMatch?: IfMatch,
  ownSession?: string,
): Promise<void> {
  const id = signedInId(actor);
  // Checked early too, so that an old page uses up no attempt.
  requireUserUnchanged(await readUser(id), ifMatch);
  await enforceRateLimit(`password-of ${id}`, { limit: 10, seconds: 15 * 60 });
  const { passwordHash: verified } = await db.user.findUniqueOrThrow({ where: { id } });
  if (!(await verifyPassword(currentPassword, verified))) throw wrongPassword();

  const passwordHash = await hashPassword(password);
  await transaction(async (tx) => {
    const { email } = await lockUser(tx, id, ifMatch);
    // Hashing takes long enough for the password to have been reset meanwhile.
    if (!(await tx.user.count({ where: { id, passwordHash: verified } }))) throw wrongPassword();
    const summary = message("accounts.audit.passwordChanged", { email });
    await recordAudit(tx, actor, { action: "user.password", subjectId: id, summary });
    await storePassword(
      tx,
      { ...actor, userId: id },
      { passwordHash, revokeTokens, keptSession: ownSession },
    );
  });
}

function wrongPassword(): AppError {
  return invalidField("currentPassword", message("accounts.wrongPassword"));
}

/** Whoever knew the old password is shut out, with any session, link or token that they made. */
async function storePassword(
  tx: Transaction,
  owner: Actor & { userId: string },
  { passwordHash, revokeTokens, keptSession = "" }: Replacement,
): Promise<void> {
  const { userId } = owner;
  await tx.user.update({ where: { id: userId }, data: { passwordHash } });
  await tx.session.deleteMany({ where: { userId, id: { not: fingerprint(keptSession) } } });
  await tx.accountLink.deleteMany({ where: { userId } });
  if (revokeTokens) await revokeAllTokens(tx, owner, userId);
}
