import type { SelectQueryBuilder } from "kysely";
import { query, type Tables } from "@/lib/db";
import type { Actor } from "@/lib/model/account/actor";
import type { Role } from "@/lib/model/account/permissions";

/** Read afresh on every request, in one query, so that a change of role or a disabling applies at once. */
export async function findActor(
  holder: SelectQueryBuilder<Tables, "Session" | "ApiToken", { userId: string }>,
): Promise<Actor | undefined> {
  const rows = await query
    .selectFrom("User")
    .leftJoin("Membership", "Membership.userId", "User.id")
    .select(["id", "email", "name", "User.role", "organisationId", "Membership.role as memberRole"])
    .where("id", "=", holder)
    .where("disabledAt", "is", null)
    .$narrowType<{ role: Role | null; memberRole: Role | null }>()
    .execute();
  const [user] = rows;
  if (!user) return undefined;
  return {
    userId: user.id,
    // Anyone can choose any name, so the log shows the address too.
    name: user.name ? `${user.name} (${user.email})` : user.email,
    role: user.role ?? "visitor",
    memberships: rows.flatMap(({ organisationId, memberRole: role }) =>
      user.role && organisationId && role ? { organisationId, role } : [],
    ),
  };
}
