import { z } from "zod";
import { recordAudit } from "@/lib/audit/record-audit";
import { type Rows, transaction, type Transaction } from "@/lib/db";
import { message, sentences } from "@/lib/messages/message";
import { Email } from "@/lib/model/account/account";
import { VISITOR } from "@/lib/model/account/actor";
import type { SignInProblem } from "@/lib/model/account/sign-in-problems";
import { Flag } from "@/lib/model/paging";
import { notify } from "@/lib/notifications/notify";

export const Claims = z.object({
  iss: z.string(),
  sub: z.string().min(1),
  email: Email.optional().catch(undefined),
  // Some providers send it as text, and some never send it.
  email_verified: Flag.optional().catch(false),
  name: z.string().trim().max(200).optional().catch(undefined),
});
export type Claims = z.infer<typeof Claims>;

export type ProviderSignIn = { userId: string } | { problem: SignInProblem };

const PROVIDER = { ...VISITOR, name: "Identity provider" };

/** Finds, links or creates the account of someone whom the OpenID Connect provider vouches for. */
export function signInFromProvider(claims: Claims): Promise<ProviderSignIn> {
  return transaction(async (tx): Promise<ProviderSignIn> => {
    await tx.sql.lock("provider-sign-in");
    const oidcSubject = `${claims.iss} ${claims.sub}`;
    const known = await tx.user.findUnique({ where: { oidcSubject } });
    if (known) return known.disabledAt ? { problem: "disabled" } : { userId: known.id };

    const { email, name, email_verified: verified } = claims;
    if (!email) return { problem: "no-email" };
    if (verified === false) return { problem: "unverified" };

    const namesake = await tx.user.findUnique({ where: { email } });
    if (!namesake) return admit(tx, await tx.user.create({ data: { email, name, oidcSubject } }), verified);
    if (!verified) return { problem: "unverified" };
    if (namesake.disabledAt) return { problem: "disabled" };
    // The provider has given the address to someone new, who must not inherit the account.
    if (namesake.oidcSubject?.startsWith(`${claims.iss} `)) return { problem: "linked-elsewhere" };

    const { id } = namesake;
    const linked = await tx.user.update({
      where: { id },
      data: { oidcSubject, name: namesake.name ?? name },
    });
    await tx.accountLink.deleteMany({ where: { userId: id } });
    const summary = message("accounts.audit.linked", { email });
    const details = linked.name === namesake.name ? undefined : { name: { from: null, to: linked.name } };
    await recordAudit(tx, PROVIDER, { action: "user.link", subjectId: id, summary, details });
    return { userId: id };
  });
}

async function admit(tx: Transaction, { id, email }: Rows.User, verified = false): Promise<ProviderSignIn> {
  const arrival = message("accounts.audit.arrived", { email });
  const summary = verified ? arrival : sentences(arrival, message("accounts.audit.unverified"));
  await recordAudit(tx, PROVIDER, { action: "user.arrive", subjectId: id, summary });
  await notify(tx, {
    kind: "account-waiting",
    title: message("accounts.waitsForRole", { email }),
    body: summary,
    link: `/admin/users?${new URLSearchParams({ q: email })}`,
    data: { userId: id },
  });
  return { userId: id };
}
