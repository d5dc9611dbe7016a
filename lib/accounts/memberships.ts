import type { Rows, Transaction } from "@/lib/db";
import { invalidField } from "@/lib/model/errors";
import { createOwnOrganisation } from "./organisations";

/** A publisher can do nothing outside an organisation, so one with none gets their own. */
export async function setMemberships(
  tx: Transaction,
  user: Rows.User,
  organisationIds: string[],
): Promise<void> {
  const ids = [...new Set(organisationIds)];
  if ((await tx.organisation.count({ where: { id: { in: ids } } })) < ids.length) {
    const message = "One of those organisations does not exist.";
    throw invalidField("organisationIds", message);
  }
  if (ids.length === 0 && user.role === "publisher") ids.push((await createOwnOrganisation(tx, user)).id);

  await tx.membership.deleteMany({ where: { userId: user.id } });
  await tx.membership.createMany({
    data: ids.map((organisationId) => ({ userId: user.id, organisationId })),
  });
}
