import { chooseOrganisation } from "@/lib/accounts/choose-organisation";
import { db, type Rows } from "@/lib/db";
import { isStaffOf, type Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";

/** The organisation that a caller names, or else their only one. */
export async function organisationFor(actor: Actor, named: string | undefined): Promise<Rows.Organisation> {
  const id = named ?? (await chooseOrganisation(actor, undefined));
  const organisation = isStaffOf(actor, id) && (await db.organisation.findUnique({ where: { id } }));
  if (!organisation) throw new AppError("not_found", "That organisation does not exist.");
  return organisation;
}
