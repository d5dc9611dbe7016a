import type { Rows, Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { Role } from "@/lib/model/account/account";
import { memberRoleOf } from "@/lib/model/account/permissions";
import { invalidField } from "@/lib/model/errors";
import { createOwnOrganisation } from "./organisations";

/** A publisher can do nothing outside an organisation, so one with none gets their own. Those who stay keep their roles. */
export async function setMemberships(
  tx: Transaction,
  user: Rows.User,
  organisationIds: string[],
): Promise<void> {
  const ids = [...new Set(organisationIds)];
  if ((await tx.organisation.count({ where: { id: { in: ids } } })) < ids.length) {
    throw invalidField("organisationIds", message("accounts.organisation.oneUnknown"));
  }
  const role = memberRoleOf(Role.nullable().parse(user.role));
  if (ids.length === 0 && user.role === role) ids.push((await createOwnOrganisation(tx, user)).id);

  const userId = user.id;
  const had = (await tx.membership.findMany({ where: { userId } })).map((one) => one.organisationId);
  const left = had.filter((id) => !ids.includes(id));
  const joined = ids.filter((id) => !had.includes(id));
  await tx.membership.deleteMany({ where: { userId, organisationId: { in: left } } });
  await tx.membership.createMany({
    data: joined.map((organisationId) => ({ userId, organisationId, role })),
  });
}
