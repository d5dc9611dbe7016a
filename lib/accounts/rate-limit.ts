import { db, transaction } from "@/lib/db";
import { AppError } from "@/lib/model/errors";
import { fingerprint } from "./random-secret";

export interface Allowance {
  limit: number;
  seconds: number;
}

export class RateLimited extends AppError {
  constructor(readonly retryAfterSeconds: number) {
    const wait = retryAfterSeconds > 90 ? `${Math.ceil(retryAfterSeconds / 60)} minutes` : "a minute";
    super("rate_limited", `Too many attempts; try again in ${wait}.`);
  }
}

const COUNT_ATTEMPT = `
  INSERT INTO "RateLimit" ("key", "count", "resetsAt") VALUES (?, 1, ?)
  ON CONFLICT ("key") DO UPDATE SET
    "count" = CASE WHEN "RateLimit"."resetsAt" <= ? THEN 1 ELSE "RateLimit"."count" + 1 END,
    "resetsAt" = CASE WHEN "RateLimit"."resetsAt" <= ? THEN excluded."resetsAt" ELSE "RateLimit"."resetsAt" END
  RETURNING "count", "resetsAt"`;

/** Counts one attempt, across all portal processes, and refuses those past the limit. Not for use in a transaction. */
export async function enforceRateLimit(name: string, { limit, seconds }: Allowance): Promise<void> {
  // Names hold addresses and whatever was typed as an email, which are better not kept.
  const key = fingerprint(name);
  const now = new Date();
  const refuse = (resetsAt: number): RateLimited =>
    new RateLimited(Math.ceil((resetsAt - now.getTime()) / 1000));

  // A flood is refused by a read, so it never holds up other writers.
  const spent = await db.rateLimit.findFirst({
    where: { key, count: { gte: limit }, resetsAt: { gt: now } },
  });
  if (spent) throw refuse(spent.resetsAt.getTime());

  const windowEnd = new Date(now.getTime() + seconds * 1000);
  const [window] = await transaction((tx) =>
    tx.sql.all<{ count: number; resetsAt: number }>(COUNT_ATTEMPT, [key, windowEnd, now, now]),
  );
  if (window && window.count > limit) throw refuse(window.resetsAt);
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
