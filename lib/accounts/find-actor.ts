import { sql, type SqlParameter } from "@/lib/db";
import type { Actor, Role } from "@/lib/model/actor";

interface ActorRow {
  id: string;
  email: string;
  name: string | null;
  role: Role | null;
  organisationId: string | null;
}

/** Read afresh on every request, in one query, so that a change of role or a disabling applies at once. */
export async function findActor(userIdQuery: string, parameters: SqlParameter[]): Promise<Actor | undefined> {
  const rows = await sql.all<ActorRow>(
    `SELECT u."id", u."email", u."name", u."role", m."organisationId"
     FROM "User" u LEFT JOIN "Membership" m ON m."userId" = u."id"
     WHERE u."id" = (${userIdQuery}) AND u."disabledAt" IS NULL`,
    parameters,
  );
  const [user] = rows;
  if (!user) return undefined;
  return {
    userId: user.id,
    // Anyone can choose any name, so the log shows the address too.
    name: user.name ? `${user.name} (${user.email})` : user.email,
    role: user.role ?? "visitor",
    organisationIds: user.role ? rows.flatMap((row) => row.organisationId ?? []) : [],
  };
}
