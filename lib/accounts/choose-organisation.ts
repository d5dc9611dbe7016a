import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, authoriseSomewhere, scope } from "@/lib/model/account/actor";
import { type Action, can, organisationsFor } from "@/lib/model/account/permissions";
import { invalidField } from "@/lib/model/errors";
import { findOrCreateOrganisation } from "./organisations";

export const ADMINISTRATORS = "Site administrators";

/** The id of the organisation that was named, or else of the only one in which the actor may do this. */
export async function chooseOrganisation(
  actor: Actor,
  action: Action,
  id: string | undefined,
): Promise<string> {
  authoriseSomewhere(actor, action);
  if (id !== undefined) {
    if (can(actor, action, id) && (await db.organisation.count({ where: { id } }))) return id;
    throw invalidField("organisationId", message("accounts.organisation.notTheirs"));
  }

  const [only, another] = organisationsFor(actor, action);
  if (another) throw invalidField("organisationId", message("accounts.organisation.choose"));
  if (only) return only;
  if (can(actor, action)) return (await findOrCreateOrganisation(ADMINISTRATORS)).id;
  throw invalidField("organisationId", message("accounts.organisation.none"));
}

export async function existingOrganisation(actor: Actor, action: Action, name: string): Promise<string> {
  const known = await db.organisation.findMany({ where: { id: scope(actor, action).organisationId } });
  const found = known.find((organisation) => organisation.name.toLowerCase() === name.toLowerCase());
  if (found) return found.id;
  throw invalidField(
    "organisation",
    can(actor, action)
      ? message("accounts.organisation.unknownName", { name })
      : message("accounts.organisation.notMemberOfNamed", { name }),
  );
}
