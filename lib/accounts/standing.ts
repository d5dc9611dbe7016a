import type { Prisma } from "@/lib/db";
import { sayStored } from "@/lib/messages/stored";
import type { Invitation, UserStatus, UserView } from "@/lib/model/account/account";

/** What must be read of a user to tell how they stand. */
export const STANDING_FIELDS = {
  role: true,
  disabledAt: true,
  passwordHash: true,
  oidcSubject: true,
  links: { where: { purpose: "invitation" }, select: { expiresAt: true, mailError: true } },
} satisfies Prisma.UserSelect;
type StandingRow = Prisma.UserGetPayload<{ select: typeof STANDING_FIELDS }>;

export function readStanding(user: StandingRow): Pick<UserView, "status" | "invitation"> {
  const status = statusOf(user);
  return { status, invitation: status === "invited" ? invitationOf(user) : null };
}

function statusOf(user: StandingRow): UserStatus {
  if (user.disabledAt) return "disabled";
  if (!user.role) return "waiting";
  return user.passwordHash || user.oidcSubject ? "active" : "invited";
}

function invitationOf({ links }: StandingRow): Invitation {
  const link = links.find(({ expiresAt }) => expiresAt > new Date());
  if (!link) return { state: "expired", expiresAt: null, mailError: null };
  const { expiresAt, mailError } = link;
  return {
    state: mailError === null ? "open" : "failed",
    expiresAt: expiresAt.toISOString(),
    mailError: sayStored(mailError),
  };
}
