import { db, transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { fingerprint } from "@/lib/secrets";

export interface Allowance {
  limit: number;
  seconds: number;
}

export class RateLimited extends AppError {
  constructor(readonly retryAfterSeconds: number) {
    const minutes = retryAfterSeconds > 90 ? Math.ceil(retryAfterSeconds / 60) : 1;
    super("rate_limited", message("accounts.tooManyAttempts", { minutes }));
  }
}

/** Counts one attempt, across all portal processes, and refuses those past the limit. Not for use in a transaction. */
export async function enforceRateLimit(name: string, { limit, seconds }: Allowance): Promise<void> {
  // Names hold addresses and whatever was typed as an email, which are better not kept.
  const key = fingerprint(name);
  const now = new Date();
  const refuse = (resetsAt: Date): RateLimited =>
    new RateLimited(Math.ceil((resetsAt.getTime() - now.getTime()) / 1000));

  // A flood is refused by a read, so it never holds up other writers.
  const spent = await db.rateLimit.findFirst({
    where: { key, count: { gte: limit }, resetsAt: { gt: now } },
  });
  if (spent) throw refuse(spent.resetsAt);

  const window = await transaction(async (tx) => {
    await tx.rateLimit.deleteMany({ where: { key, resetsAt: { lte: now } } });
    return tx.rateLimit.upsert({
      where: { key },
      create: { key, count: 1, resetsAt: new Date(now.getTime() + seconds * 1000) },
      update: { count: { increment: 1 } },
    });
  });
  if (window.count > limit) throw refuse(window.resetsAt);
}

/** Takes back one attempt under each name, for limits that count only failures. */
export async function refundAttempt(...names: string[]): Promise<void> {
  await db.rateLimit.updateMany({
    where: { key: { in: names.map(fingerprint) }, count: { gt: 0 } },
    data: { count: { decrement: 1 } },
  });
}

export async function clearAttempts(...names: string[]): Promise<void> {
  await db.rateLimit.deleteMany({ where: { key: { in: names.map(fingerprint) } } });
}
