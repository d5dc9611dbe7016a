import { db, type Models, type Prisma } from "@/lib/db";
import { Email, type UserStatus, type UserView } from "@/lib/model/accounts";
import { type Actor, Role } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { List, Paging } from "@/lib/model/paging";
import { pageOfMatches } from "./matching";

const WITH_ORGANISATIONS = {
  memberships: {
    select: { organisation: { select: { id: true, name: true } } },
    orderBy: { organisationId: "asc" },
  },
} satisfies Prisma.UserInclude;
type UserRow = Prisma.UserGetPayload<{ include: typeof WITH_ORGANISATIONS }>;

export async function readUser(id: string, models: Models = db): Promise<UserView> {
  const user = await models.user.findUnique({ where: { id }, include: WITH_ORGANISATIONS });
  if (!user) throw new AppError("not_found", "That user does not exist.");
  return viewOf(user);
}

export async function userIdByEmail(email: string): Promise<string> {
  const user = await db.user.findUnique({ where: { email: Email.parse(email) } });
  if (!user) throw new AppError("not_found", `No user has the address ${email}.`);
  return user.id;
}

export async function listUsers(
  _actor: Actor,
  query: Paging & { q?: string; organisationId?: string },
): Promise<List<UserView>> {
  const { organisationId } = query;
  const users = await db.user.findMany({
    where: organisationId ? { memberships: { some: { organisationId } } } : {},
    include: WITH_ORGANISATIONS,
    orderBy: [{ role: { sort: "asc", nulls: "first" } }, { email: "asc" }],
  });
  return pageOfMatches(users.map(viewOf), query, (user) =>
    [user.email, user.name, ...user.organisations.map(({ name }) => name)].join("\n"),
  );
}

function viewOf(user: UserRow): UserView {
  return {
    id: user.id,
    email: user.email,
    name: user.name,
    role: Role.nullable().parse(user.role),
    status: statusOf(user),
    hasPassword: user.passwordHash !== null,
    organisations: user.memberships.map(({ organisation }) => organisation),
    createdAt: user.createdAt.toISOString(),
    lastSignInAt: user.lastSignInAt?.toISOString() ?? null,
  };
}

function statusOf(user: UserRow): UserStatus {
  if (user.disabledAt) return "disabled";
  if (!user.role) return "waiting";
  return user.passwordHash || user.oidcSubject ? "active" : "invited";
}
