import { db, type Models, type Prisma, sql } from "@/lib/db";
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

/** One row for each membership. Loading everyone through the models is far slower. */
const SEARCHABLE = `
  SELECT u."id", u."email" || ' ' || COALESCE(u."name", '') || ' ' || COALESCE(o."name", '') AS "text"
  FROM "User" u
  LEFT JOIN "Membership" m ON m."userId" = u."id"
  LEFT JOIN "Organisation" o ON o."id" = m."organisationId"`;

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

/** Those who wait for a role come first. */
export async function listUsers(
  _actor: Actor,
  query: Paging & { q?: string; organisationId?: string },
): Promise<List<UserView>> {
  const { organisationId } = query;
  const candidates = await sql.all<{ id: string; text: string }>(
    `${SEARCHABLE} ${organisationId ? 'WHERE m."organisationId" = ?' : ""} ORDER BY u."role" IS NOT NULL, u."role", u."email"`,
    organisationId ? [organisationId] : [],
  );
  const textById = new Map<string, string>();
  for (const { id, text } of candidates) textById.set(id, `${textById.get(id) ?? ""}\n${text}`);
  const { items, total } = pageOfMatches([...textById], query, ([, text]) => text);

  const ids = items.map(([id]) => id);
  const users = await db.user.findMany({ where: { id: { in: ids } }, include: WITH_ORGANISATIONS });
  const views = new Map(users.map((user) => [user.id, viewOf(user)]));
  return { items: ids.flatMap((id) => views.get(id) ?? []), total };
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
