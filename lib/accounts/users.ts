import { db, type Models, type Prisma, query, type Transaction } from "@/lib/db";
import { spaced } from "@/lib/db/expressions";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { Email, Role, type UserQuery, type UserView } from "@/lib/model/account/account";
import { type Actor, authorise, signedInId } from "@/lib/model/account/actor";
import { standingOf } from "@/lib/model/account/labels";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { List } from "@/lib/model/paging";
import { pageOfMatches } from "./matching";
import { readStanding, STANDING_FIELDS } from "./standing";

const VIEW_FIELDS = {
  ...STANDING_FIELDS,
  id: true,
  email: true,
  name: true,
  createdAt: true,
  lastSignInAt: true,
  memberships: {
    select: { organisation: { select: { id: true, name: true } } },
    orderBy: { organisationId: "asc" },
  },
} satisfies Prisma.UserSelect;
type UserRow = Prisma.UserGetPayload<{ select: typeof VIEW_FIELDS }>;

type UserState = Omit<UserView, "etag"> & { organisationIds: string[] };

const EDITABLE = editable<UserState>(({ email }) => message("accounts.subject", { email }), {
  name: message("accounts.fields.name"),
  role: {
    label: message("accounts.fields.role"),
    show: ({ role }) => say(message(`labels.roles.${role ?? "visitor"}`)),
  },
  status: {
    label: message("accounts.fields.status"),
    show: (user) => say(message(`labels.standings.${standingOf(user)}`)),
  },
  organisationIds: {
    label: message("accounts.fields.organisations"),
    show: (user) => user.organisations.map(({ name }) => name),
  },
});

/** One row for each membership. Loading everyone through the models is far slower. */
function searchable(organisationId: string | undefined): Promise<{ id: string; text: string }[]> {
  const users = query
    .selectFrom("User")
    .leftJoin("Membership", "Membership.userId", "User.id")
    .leftJoin("Organisation", "Organisation.id", "Membership.organisationId")
    .select(({ ref }) => [
      "User.id",
      spaced(ref("email"), ref("User.name"), ref("Organisation.name")).as("text"),
    ])
    .orderBy("User.role", (order) => order.asc().nullsFirst())
    .orderBy("email");
  return (organisationId ? users.where("organisationId", "=", organisationId) : users).execute();
}

export async function getAccount(actor: Actor): Promise<UserView> {
  return readUser(signedInId(actor));
}

export async function getUser(actor: Actor, { id }: { id: string }): Promise<UserView> {
  authorise(actor, "people.manage");
  return readUser(id);
}

export async function readUser(id: string, models: Models = db): Promise<UserView> {
  const user = await models.user.findUnique({ where: { id }, select: VIEW_FIELDS });
  if (!user) throw new AppError("not_found", message("accounts.notFound"));
  return viewOf(user);
}

/** Reads a user who is about to be changed. All such changes take turns, since any may remove the last administrator. */
export async function lockUser(tx: Transaction, id: string, ifMatch?: IfMatch): Promise<UserView> {
  await tx.sql.lock("administrators");
  const user = await readUser(id, tx);
  requireUserUnchanged(user, ifMatch);
  return user;
}

export function requireUserUnchanged(user: UserView, ifMatch: IfMatch): void {
  EDITABLE.requireUnchanged(stateOf(user), ifMatch);
}

export async function userIdByEmail(email: string): Promise<string> {
  const user = await db.user.findUnique({ where: { email: Email.parse(email) } });
  if (!user) throw new AppError("not_found", message("accounts.unknownEmail", { email }));
  return user.id;
}

/** Those who wait for a role come first. */
export async function listUsers(actor: Actor, query: UserQuery): Promise<List<UserView>> {
  authorise(actor, "people.manage");
  const candidates = await searchable(query.organisationId);
  const wanted = query.status || query.invitation ? await idsStanding(query) : undefined;
  const textById = new Map<string, string>();
  for (const { id, text } of candidates) {
    if (!wanted || wanted.has(id)) textById.set(id, `${textById.get(id) ?? ""}\n${text}`);
  }
  const { items, total } = pageOfMatches([...textById], query, ([, text]) => text);

  const ids = items.map(([id]) => id);
  const users = await db.user.findMany({ where: { id: { in: ids } }, select: VIEW_FIELDS });
  const views = new Map(users.map((user) => [user.id, viewOf(user)]));
  return { items: ids.flatMap((id) => views.get(id) ?? []), total };
}

async function idsStanding(query: UserQuery): Promise<Set<string>> {
  const users = await db.user.findMany({ select: { id: true, ...STANDING_FIELDS } });
  const matches = users.filter((user) => {
    const { status, invitation } = readStanding(user);
    return (
      (!query.status || query.status === status) &&
      (!query.invitation || query.invitation === invitation?.state)
    );
  });
  return new Set(matches.map(({ id }) => id));
}

function viewOf(user: UserRow): UserView {
  const view = {
    id: user.id,
    email: user.email,
    name: user.name,
    role: Role.nullable().parse(user.role),
    ...readStanding(user),
    hasPassword: user.passwordHash !== null,
    organisations: user.memberships.map(({ organisation }) => organisation),
    createdAt: user.createdAt.toISOString(),
    lastSignInAt: user.lastSignInAt?.toISOString() ?? null,
  };
  return { ...view, etag: EDITABLE.etag(stateOf(view)) };
}

function stateOf(user: Omit<UserView, "etag">): UserState {
  return { ...user, organisationIds: user.organisations.map(({ id }) => id) };
}
