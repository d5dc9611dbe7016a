import { recordAudit } from "@/lib/audit/record-audit";
import { db, transaction, type Transaction } from "@/lib/db";
import { canSendMail } from "@/lib/mail/mail";
import type { IssuedLink, NewUser, UserView } from "@/lib/model/accounts";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { enqueue } from "@/lib/notifications/outbox";
import { siteSettings } from "@/lib/site/settings";
import { insertUser } from "./add-user";
import { issueLink } from "./links";
import { enforceRateLimit } from "./rate-limit";
import { readUser } from "./users";

const LETTERS = {
  invitation: {
    subject: "You are invited",
    opening: "An administrator has made you an account. Choose a password to start using it:",
  },
  reset: {
    subject: "Choose a new password",
    opening: "An administrator has sent you this link so that you can choose a new password:",
  },
  forgotten: {
    subject: "Choose a new password",
    opening:
      "Someone asked to reset your password. If it was not you, ignore this message. Otherwise choose a new one here:",
  },
};

export function inviteUser(actor: Actor, user: NewUser): Promise<IssuedLink> {
  return transaction(async (tx) => sendLink(tx, await insertUser(tx, actor, user), "invitation"));
}

/** Replaces the user's earlier links. Their password keeps working until the link is used. */
export function resetUser(actor: Actor, { id }: { id: string }): Promise<IssuedLink> {
  return transaction(async (tx) => {
    const user = await readUser(id, tx);
    if (user.status === "disabled")
      throw new AppError("conflict", `${user.email} is disabled; enable them first.`);
    await tx.accountLink.deleteMany({ where: { userId: id } });
    const summary = `Issued a password link for ${user.email}`;
    await recordAudit(tx, actor, { action: "user.reset", subjectId: id, summary });
    return sendLink(tx, user, user.status === "invited" ? "invitation" : "reset");
  });
}

/** Answers alike whether or not the account exists. */
export async function requestReset(email: string, address: string): Promise<void> {
  if (!canSendMail())
    throw new AppError("conflict", "This portal sends no mail; ask an administrator for a link.");
  await enforceRateLimit(`reset-from ${address}`, { limit: 20, seconds: 3600 });
  await enforceRateLimit(`reset-of ${email}`, { limit: 3, seconds: 3600 });

  // Someone who signs in only through the identity provider must not get round it this way.
  const usesPassword = [{ passwordHash: { not: null } }, { oidcSubject: null }];
  const user = await db.user.findFirst({ where: { email, disabledAt: null, OR: usesPassword } });
  if (user) await transaction(async (tx) => sendLink(tx, await readUser(user.id, tx), "forgotten"));
}

async function sendLink(tx: Transaction, user: UserView, purpose: keyof typeof LETTERS): Promise<IssuedLink> {
  const { url, expiresAt } = await issueLink(tx, purpose, user.id);
  const mailed = canSendMail();
  if (mailed) {
    const subject = `[${(await siteSettings(tx)).name}] ${LETTERS[purpose].subject}`;
    const text = `${LETTERS[purpose].opening}\n\n${url}\n\nThe link works once, until ${expiresAt.toUTCString()}.\n`;
    await enqueue(tx, [{ channel: "mail", mail: { to: user.email, subject, text } }]);
  }
  return { user, url, expiresAt: expiresAt.toISOString(), mailed };
}
