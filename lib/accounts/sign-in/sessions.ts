import { db, query, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/account/actor";
import { fingerprint, randomSecret } from "@/lib/secrets";
import { findActor } from "./find-actor";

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
  return findActor(
    query
      .selectFrom("Session")
      .select("userId")
      .where("id", "=", fingerprint(secret))
      .where("expiresAt", ">", new Date()),
  );
}

export async function endSession(secret: string): Promise<void> {
  await db.session.deleteMany({ where: { id: fingerprint(secret) } });
}

const NOTIFICATION_DAYS = 90;

export async function forgetExpired(): Promise<void> {
  const now = new Date();
  await db.session.deleteMany({ where: { expiresAt: { lt: now } } });
  await db.accountLink.deleteMany({ where: { expiresAt: { lt: now } } });
  await db.rateLimit.deleteMany({ where: { resetsAt: { lt: now } } });
  const oldest = new Date(now.getTime() - NOTIFICATION_DAYS * 86_400_000);
  await db.notification.deleteMany({ where: { createdAt: { lt: oldest } } });
}
