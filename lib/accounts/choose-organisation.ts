import { db } from "@/lib/db";
import { type Actor, isStaffOf } from "@/lib/model/actor";
import { invalidField } from "@/lib/model/errors";
import { findOrCreateOrganisation } from "./organisations";

const ADMINISTRATORS = "Site administrators";

/** The id of the organisation that was named, or else of the actor's only one. */
export async function chooseOrganisation(actor: Actor, id: string | undefined): Promise<string> {
  if (id !== undefined) {
    if (isStaffOf(actor, id) && (await db.organisation.count({ where: { id } }))) return id;
    throw invalidField("organisationId", "That organisation does not exist, or you are not a member of it.");
  }

  const [only, another] = actor.organisationIds;
  if (another) throw invalidField("organisationId", "You belong to several organisations, so choose one.");
  if (only) return only;
  if (actor.role === "admin") return (await findOrCreateOrganisation(ADMINISTRATORS)).id;
  throw invalidField("organisationId", "Ask an administrator to add you to an organisation first.");
}

/** An administrator may name a new organisation, and a publisher only their own. */
export async function organisationNamed(actor: Actor, name: string): Promise<string> {
  return actor.role === "admin"
    ? (await findOrCreateOrganisation(name)).id
    : existingOrganisation(actor, name);
}

export async function existingOrganisation(actor: Actor, name: string): Promise<string> {
  const isAdmin = actor.role === "admin";
  const known = await db.organisation.findMany({
    where: isAdmin ? {} : { id: { in: actor.organisationIds } },
  });
  const found = known.find((organisation) => organisation.name.toLowerCase() === name.toLowerCase());
  if (found) return found.id;
  throw invalidField(
    "organisation",
    `${isAdmin ? "There is no" : "You are not a member of an"} organisation named ${name}.`,
  );
}
