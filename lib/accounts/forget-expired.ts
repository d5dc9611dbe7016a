import { db } from "@/lib/db";

const NOTIFICATION_DAYS = 90;

export async function forgetExpired(): Promise<void> {
  const now = new Date();
  await db.session.deleteMany({ where: { expiresAt: { lt: now } } });
  await db.accountLink.deleteMany({ where: { expiresAt: { lt: now } } });
  await db.rateLimit.deleteMany({ where: { resetsAt: { lt: now } } });
  const oldest = new Date(now.getTime() - NOTIFICATION_DAYS * 86_400_000);
  await db.notification.deleteMany({ where: { createdAt: { lt: oldest } } });
}
