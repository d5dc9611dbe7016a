import { db } from "@/lib/db";
import { log } from "@/lib/log";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { verifyPassword } from "./passwords";
import { type Allowance, clearAttempts, enforceRateLimit, refundAttempt } from "./rate-limit";

/** The tightest comes first, so that one address cannot use up an account's allowance and lock its owner out. */
function allowances(email: string, address: string): [name: string, Allowance][] {
  return [
    [`sign-in ${address} ${email}`, { limit: 10, seconds: 15 * 60 }],
    [`sign-in-from ${address}`, { limit: 100, seconds: 15 * 60 }],
    [`sign-in-as ${email}`, { limit: 100, seconds: 3600 }],
  ];
}

/** Returns the user's id. An attempt is counted before it is checked, so parallel guesses gain nothing. */
export async function checkPassword(typedEmail: string, password: string, address: string): Promise<string> {
  const email = typedEmail.trim().toLowerCase();
  const limits = allowances(email, address);
  for (const [name, allowance] of limits) await enforceRateLimit(name, allowance);

  const user = await db.user.findUnique({ where: { email } });
  if (!(await verifyPassword(password, user?.passwordHash)) || !user) {
    log().warn({ address, userId: user?.id }, "A sign-in failed");
    throw new AppError("unauthenticated", message("accounts.mismatch"));
  }
  if (user.disabledAt) throw new AppError("forbidden", message("accounts.accountDisabled"));

  await refundAttempt(...limits.map(([name]) => name));
  return user.id;
}

/** Someone who has just reset a forgotten password has usually guessed at it first. */
export async function forgiveGuesses(email: string, address: string): Promise<void> {
  await clearAttempts(`sign-in ${address} ${email}`, `sign-in-as ${email}`);
}
