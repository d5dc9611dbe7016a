import { chooseOrganisation } from "@/lib/accounts/choose-organisation";
import { db, type Rows } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, authoriseSomewhere } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";

/** The organisation that a caller names, or else their only one. */
export async function organisationFor(actor: Actor, named: string | undefined): Promise<Rows.Organisation> {
  authoriseSomewhere(actor, "dataset.submit");
  const id = named ?? (await chooseOrganisation(actor, "dataset.submit", undefined));
  const organisation =
    can(actor, "dataset.submit", id) && (await db.organisation.findUnique({ where: { id } }));
  if (!organisation) throw new AppError("not_found", message("datastore.notFound.organisation"));
  return organisation;
}
