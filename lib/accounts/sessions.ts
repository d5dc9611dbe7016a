import { db, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { findActor } from "./find-actor";
import { fingerprint, randomSecret } from "./random-secret";

export const SESSION_SECONDS = 7 * 24 * 3600;

/** The cookie holds only the returned secret, so deleting the row ends the session everywhere. */
export async function startSession(userId: string): Promise<string> {
  const secret = randomSecret();
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await transaction(async (tx) => {
    await tx.session.create({ data: { id: fingerprint(secret), userId, expiresAt } });
    await tx.user.update({ where: { id: userId }, data: { lastSignInAt: new Date() } });
  });
  return secret;
}

export function actorOfSession(secret: string): Promise<Actor | undefined> {
  return findActor(`SELECT "userId" FROM "Session" WHERE "id" = ? AND "expiresAt" > ?`, [
    fingerprint(secret),
    new Date(),
  ]);
}

export async function endSession(secret: string): Promise<void> {
  await db.session.deleteMany({ where: { id: fingerprint(secret) } });
}
