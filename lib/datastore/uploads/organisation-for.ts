import { db, type Rows } from "@/lib/db";
import { isStaffOf, type Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";

/** The organisation that a caller names, or else their only one. */
export async function organisationFor(actor: Actor, named: string | undefined): Promise<Rows.Organisation> {
  const id = named ?? (actor.organisationIds.length === 1 ? actor.organisationIds[0] : undefined);
  if (!id) {
    const message = "Say which organisation publishes it.";
    throw new AppError("invalid", message, [{ field: "organisationId", message }]);
  }
  const organisation = isStaffOf(actor, id) && (await db.organisation.findUnique({ where: { id } }));
  if (!organisation) throw new AppError("not_found", "That organisation does not exist.");
  return organisation;
}
