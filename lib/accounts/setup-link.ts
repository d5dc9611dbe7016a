import type { z } from "zod";
import { db, type Models, transaction } from "@/lib/db";
import type { FirstAdministrator, UserView } from "@/lib/model/account/account";
import { type Actor, holdersOf } from "@/lib/model/account/actor";
import { insertUser } from "./add-user";
import { deadLink, findLink, issueLink, spendLink } from "./links";
import { hashPassword } from "./sign-in/passwords";

export async function needsSetup(models: Models = db): Promise<boolean> {
  return (await models.user.count({ where: holdersOf("people.manage") })) === 0;
}

/** The link that creates the first administrator, or nothing once there is one. */
export async function setupLinkIfNeeded(): Promise<string | undefined> {
  return (await needsSetup()) ? (await issueLink(db, "setup")).url : undefined;
}

export async function isSetupLink(token: string): Promise<boolean> {
  return (await findLink(token))?.purpose === "setup" && (await needsSetup());
}

export async function completeSetup(
  actor: Actor,
  { token, email, name, password }: z.infer<typeof FirstAdministrator>,
): Promise<UserView> {
  const link = await findLink(token);
  if (link?.purpose !== "setup") throw deadLink();

  const passwordHash = await hashPassword(password);
  return transaction(async (tx) => {
    // Every start prints a link of its own, and only one of them may succeed.
    await tx.sql.lock("administrators");
    if (!(await needsSetup(tx))) throw deadLink();
    await spendLink(tx, link);
    const user = { email, name, role: "admin" as const, organisationIds: [], passwordHash };
    return insertUser(tx, { ...actor, name: "Set-up link" }, user);
  });
}
