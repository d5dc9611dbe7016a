import { recordAudit } from "@/lib/audit/record-audit";
import { db, transaction, type Transaction } from "@/lib/db";
import { canSendMail } from "@/lib/mail/mail";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { IssuedLink, NewUser, UserView } from "@/lib/model/account/account";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { enqueue } from "@/lib/notifications/outbox";
import { siteSettings } from "@/lib/site/settings";
import { insertUser } from "./add-user";
import { issueLink } from "./links";
import { enforceRateLimit } from "./sign-in/rate-limit";
import { lockUser, readUser } from "./users";

const LETTERS = {
  invitation: {
    subject: message("accounts.mail.invitationSubject"),
    opening: message("accounts.mail.invitation"),
  },
  reset: {
    subject: message("accounts.mail.resetSubject"),
    opening: message("accounts.mail.reset"),
  },
  forgotten: {
    subject: message("accounts.mail.resetSubject"),
    opening: message("accounts.mail.forgotten"),
  },
};

export async function inviteUser(actor: Actor, user: NewUser): Promise<IssuedLink> {
  authorise(actor, "people.manage");
  return transaction(async (tx) => sendLink(tx, await insertUser(tx, actor, user), "invitation"));
}

/** Replaces the user's earlier links. Their password and tokens keep working until the link is used. */
export async function resetUser(
  actor: Actor,
  { id }: { id: string },
  ifMatch?: IfMatch,
): Promise<IssuedLink> {
  authorise(actor, "people.manage");
  return transaction(async (tx) => {
    const user = await lockUser(tx, id, ifMatch);
    if (user.status === "disabled")
      throw new AppError("conflict", message("accounts.enableFirst", { email: user.email }));
    await tx.accountLink.deleteMany({ where: { userId: id } });
    const summary = message("accounts.audit.linkIssued", { email: user.email });
    await recordAudit(tx, actor, { action: "user.reset", subjectId: id, summary });
    return sendLink(tx, user, user.status === "invited" ? "invitation" : "reset");
  });
}

/** Answers alike whether or not the account exists. */
export async function requestReset(email: string, address: string): Promise<void> {
  if (!canSendMail()) throw new AppError("conflict", message("accounts.sendsNoMail"));
  await enforceRateLimit(`reset-from ${address}`, { limit: 20, seconds: 3600 });
  await enforceRateLimit(`reset-of ${email}`, { limit: 3, seconds: 3600 });

  // Someone who signs in only through the identity provider must not get round it this way.
  const usesPassword = [{ passwordHash: { not: null } }, { oidcSubject: null }];
  const user = await db.user.findFirst({ where: { email, disabledAt: null, OR: usesPassword } });
  if (user) await transaction(async (tx) => sendLink(tx, await readUser(user.id, tx), "forgotten"));
}

async function sendLink(tx: Transaction, user: UserView, purpose: keyof typeof LETTERS): Promise<IssuedLink> {
  const { url, hash, expiresAt } = await issueLink(tx, purpose, user.id);
  const mailed = canSendMail();
  if (mailed) {
    const subject = say(
      message("notifications.mail.subject", {
        site: (await siteSettings(tx)).name,
        title: LETTERS[purpose].subject,
      }),
    );
    const text = say(
      message("accounts.mail.text", {
        opening: LETTERS[purpose].opening,
        url,
        until: expiresAt.toUTCString(),
      }),
    );
    await enqueue(tx, [{ channel: "mail", mail: { to: user.email, subject, text }, linkHash: hash }]);
  }
  return { user: await readUser(user.id, tx), url, expiresAt: expiresAt.toISOString(), mailed };
}
