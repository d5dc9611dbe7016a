import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Models, type Prisma, type Rows, transaction, type Transaction } from "@/lib/db";
import { OrganisationName, type OrganisationRef, type OrganisationView } from "@/lib/model/accounts";
import type { Actor } from "@/lib/model/actor";
import { DIRECT } from "@/lib/model/direct";
import { AppError } from "@/lib/model/errors";
import type { List, Paging } from "@/lib/model/paging";
import { pageOfMatches } from "./matching";

const REF = { id: true, name: true };
const alphabet = new Intl.Collator("en");

/** Pass the open transaction, if there is one. Letter case does not tell names apart. */
export async function findOrCreateOrganisation(name: string, tx?: Transaction): Promise<OrganisationRef> {
  if (!tx) return transaction((tx) => findOrCreateOrganisation(name, tx));
  const data = OrganisationName.parse({ name });
  return (await lockName(tx, data.name)) ?? tx.organisation.create({ data, select: REF });
}

/** Always a new one, never a namesake's. The feeds publish its name, so that is not the email address. */
export async function createOwnOrganisation(
  tx: Transaction,
  user: Pick<Rows.User, "name" | "email">,
): Promise<OrganisationRef> {
  const base = user.name ?? user.email.slice(0, user.email.indexOf("@"));
  let name = base;
  for (let number = 2; await lockName(tx, name); number++) name = `${base} (${number})`;
  return tx.organisation.create({ data: { name }, select: REF });
}

export async function listOrganisations(
  actor: Actor,
  query: Paging & { q?: string },
): Promise<List<OrganisationView>> {
  const all = await readViews(db, actor.role === "admin" ? {} : { id: { in: actor.organisationIds } });
  all.sort((a, b) => alphabet.compare(a.name, b.name));
  return pageOfMatches(all, query, (organisation) => organisation.name);
}

export function createOrganisation(actor: Actor, { name }: { name: string }): Promise<OrganisationView> {
  return transaction(async (tx) => {
    if (await lockName(tx, name)) throw nameTaken(name);
    const { id } = await tx.organisation.create({ data: { name } });
    const summary = `Created the organisation ${name}`;
    await recordAudit(tx, actor, { action: "organisation.create", subjectId: id, summary });
    return { id, name, members: 0, repositories: 0 };
  });
}

export function renameOrganisation(actor: Actor, { id, name }: OrganisationRef): Promise<OrganisationView> {
  return transaction(async (tx) => {
    const namesake = await lockName(tx, name);
    const before = await readView(tx, id);
    if (namesake && namesake.id !== id) throw nameTaken(name);
    await tx.organisation.update({ where: { id }, data: { name } });
    const summary = `Renamed the organisation ${before.name} to ${name}`;
    await recordAudit(tx, actor, { action: "organisation.rename", subjectId: id, summary });
    return { ...before, name };
  });
}

export function deleteOrganisation(actor: Actor, { id }: { id: string }): Promise<void> {
  return transaction(async (tx) => {
    const { name, members } = await readView(tx, id);
    if (await tx.repository.count({ where: { organisationId: id } })) {
      throw new AppError("conflict", `${name} still owns repositories or datasets, deleted ones included.`);
    }
    if (members > 0) throw new AppError("conflict", `${name} still has members; move them first.`);
    await tx.organisation.delete({ where: { id } });
    const summary = `Deleted the organisation ${name}`;
    await recordAudit(tx, actor, { action: "organisation.delete", subjectId: id, summary });
  });
}

/** Returns the organisation with this name, and keeps others from taking it until the transaction ends. */
async function lockName(tx: Transaction, name: string): Promise<OrganisationRef | undefined> {
  await tx.sql.lock("organisation-names");
  const all = await tx.sql.all<OrganisationRef>(`SELECT "id", "name" FROM "Organisation"`);
  const wanted = name.toLowerCase();
  return all.find((organisation) => organisation.name.toLowerCase() === wanted);
}

function nameTaken(name: string): AppError {
  const message = `An organisation named ${name} already exists.`;
  return new AppError("conflict", message, [{ field: "name", message }]);
}

async function readView(models: Models, id: string): Promise<OrganisationView> {
  const [view] = await readViews(models, { id });
  if (!view) throw new AppError("not_found", "That organisation does not exist.");
  return view;
}

async function readViews(models: Models, where: Prisma.OrganisationWhereInput): Promise<OrganisationView[]> {
  const registered = { where: { deletedAt: null, protocol: { not: DIRECT } } };
  const rows = await models.organisation.findMany({
    where,
    select: { ...REF, _count: { select: { memberships: true, repositories: registered } } },
  });
  return rows.map(({ _count, ...ref }) => ({
    ...ref,
    members: _count.memberships,
    repositories: _count.repositories,
  }));
}
