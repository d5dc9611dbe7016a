import { recordAudit } from "@/lib/audit/record-audit";
import { republishHandMade } from "@/lib/catalog/hand-made-entries";
import { db, type Models, type Prisma, type Rows, transaction, type Transaction } from "@/lib/db";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { OrganisationName, type OrganisationRef, type OrganisationView } from "@/lib/model/account/account";
import { type Actor, authorise, authoriseSomewhere, scope } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { DIRECT } from "@/lib/model/dataset/direct";
import { AppError, takenField } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { List, Paging } from "@/lib/model/paging";
import { pageOfMatches } from "./matching";

const NAMES = "organisation-names";
const REF = { id: true, name: true };
const EDITABLE = editable<OrganisationRef>(() => message("accounts.organisation.subject"), {
  name: message("accounts.fields.name"),
});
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
  const all = await readViews(db, { id: scope(actor, "organisation.read").organisationId });
  all.sort((a, b) => alphabet.compare(a.name, b.name));
  return pageOfMatches(all, query, (organisation) => organisation.name);
}

export async function readOrganisation(actor: Actor, { id }: { id: string }): Promise<OrganisationView> {
  authoriseSomewhere(actor, "organisation.read");
  if (!can(actor, "organisation.read", id)) throw noSuchOrganisation();
  return readView(db, id);
}

export async function createOrganisation(
  actor: Actor,
  { name }: { name: string },
): Promise<OrganisationView> {
  authorise(actor, "people.manage");
  return transaction(async (tx) => {
    if (await lockName(tx, name)) throw nameTaken(name);
    const { id } = await tx.organisation.create({ data: { name } });
    const summary = message("accounts.audit.organisationCreated", { name });
    await recordAudit(tx, actor, { action: "organisation.create", subjectId: id, summary });
    return readView(tx, id);
  });
}

export async function renameOrganisation(
  actor: Actor,
  { id, name }: OrganisationRef,
  ifMatch?: IfMatch,
): Promise<OrganisationView> {
  authorise(actor, "people.manage");
  return transaction(async (tx) => {
    const namesake = await lockName(tx, name);
    const before = await readView(tx, id);
    EDITABLE.requireUnchanged(before, ifMatch);
    if (name === before.name) return before;
    if (namesake && namesake.id !== id) throw nameTaken(name);
    await tx.organisation.update({ where: { id }, data: { name } });
    await republishHandMade(tx, id);
    const summary = message("accounts.audit.organisationRenamed", { from: before.name, to: name });
    const details = { name: { from: before.name, to: name } };
    await recordAudit(tx, actor, { action: "organisation.rename", subjectId: id, summary, details });
    return readView(tx, id);
  });
}

export async function deleteOrganisation(
  actor: Actor,
  { id }: { id: string },
  ifMatch?: IfMatch,
): Promise<void> {
  authorise(actor, "people.manage");
  return transaction(async (tx) => {
    await tx.sql.lock(NAMES);
    const { name, members } = await readView(tx, id);
    EDITABLE.requireUnchanged({ id, name }, ifMatch);
    if (await tx.repository.count({ where: { organisationId: id } })) {
      throw new AppError("conflict", message("accounts.organisation.stillOwns", { name }));
    }
    if (members > 0)
      throw new AppError("conflict", message("accounts.organisation.stillHasMembers", { name }));
    await tx.organisation.delete({ where: { id } });
    const summary = message("accounts.audit.organisationDeleted", { name });
    await recordAudit(tx, actor, { action: "organisation.delete", subjectId: id, summary });
  });
}

/** Returns the organisation with this name, and keeps others from taking it until the transaction ends. */
async function lockName(tx: Transaction, name: string): Promise<OrganisationRef | undefined> {
  await tx.sql.lock(NAMES);
  const all = await tx.query.selectFrom("Organisation").select(["id", "name"]).execute();
  const wanted = name.toLowerCase();
  return all.find((organisation) => organisation.name.toLowerCase() === wanted);
}

function nameTaken(name: string): AppError {
  return takenField("name", message("accounts.organisation.nameTaken", { name }));
}

function noSuchOrganisation(): AppError {
  return new AppError("not_found", message("accounts.organisation.notFound"));
}

async function readView(models: Models, id: string): Promise<OrganisationView> {
  const [view] = await readViews(models, { id });
  if (!view) throw noSuchOrganisation();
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
    etag: EDITABLE.etag(ref),
  }));
}
