import type { z } from "zod";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Models, transaction } from "@/lib/db";
import type { ChosenPassword, PasswordChange, UserView } from "@/lib/model/accounts";
import type { Actor } from "@/lib/model/actor";
import { invalidField } from "@/lib/model/errors";
import { deadLink, findLink, spendLink } from "./links";
import { hashPassword, verifyPassword } from "./passwords";
import { fingerprint } from "./random-secret";
import { enforceRateLimit } from "./rate-limit";
import { forgiveGuesses } from "./sign-in";
import { signedInId } from "./signed-in-id";
import { readUser } from "./users";

/** Uses an invitation or a reset link. */
export async function choosePassword(
  actor: Actor,
  { token, name, password }: z.infer<typeof ChosenPassword>,
  address: string,
): Promise<UserView> {
  const link = await findLink(token);
  if (!link?.user || link.user.disabledAt) throw deadLink();

  const { id, email } = link.user;
  const passwordHash = await hashPassword(password);
  await transaction(async (tx) => {
    await spendLink(tx, link);
    if (name) await tx.user.update({ where: { id }, data: { name } });
    await storePassword(tx, id, passwordHash);
    const summary = `${email} chose a password through a link`;
    await recordAudit(
      tx,
      { ...actor, userId: id, name: email },
      { action: "user.password", subjectId: id, summary },
    );
  });
  await forgiveGuesses(email, address);
  return readUser(id);
}

export async function changePassword(
  actor: Actor,
  { currentPassword, password }: z.infer<typeof PasswordChange>,
  ownSession?: string,
): Promise<void> {
  const id = signedInId(actor);
  await enforceRateLimit(`password-of ${id}`, { limit: 10, seconds: 15 * 60 });
  const user = await db.user.findUniqueOrThrow({ where: { id } });
  if (!(await verifyPassword(currentPassword, user.passwordHash))) {
    const message = "That is not your current password.";
    throw invalidField("currentPassword", message);
  }

  const passwordHash = await hashPassword(password);
  await transaction(async (tx) => {
    await storePassword(tx, id, passwordHash, ownSession);
    const summary = `${user.email} changed their password`;
    await recordAudit(tx, actor, { action: "user.password", subjectId: id, summary });
  });
}

/** Whoever knew the old password, or held an old link, is shut out. */
async function storePassword(
  models: Models,
  userId: string,
  passwordHash: string,
  keptSession = "",
): Promise<void> {
  await models.user.update({ where: { id: userId }, data: { passwordHash } });
  await models.session.deleteMany({ where: { userId, id: { not: fingerprint(keptSession) } } });
  await models.accountLink.deleteMany({ where: { userId } });
}
