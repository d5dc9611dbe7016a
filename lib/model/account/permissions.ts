/** Everything that not everyone may do. */
export const ACTIONS = [
  // In an organisation.
  "organisation.read",
  "repository.read", // with its runs and history
  "repository.edit", // register, change, pause, delete and restore
  "job.cancel",
  "job.queue",
  "job.undo",
  "dataset.read", // what is not public of it
  "dataset.submit",
  "dataset.decide", // approve, reject, settle a withdrawal, re-link, and undo a decision
  "dataset.override",
  "dataset.take-down",
  "table.manage",
  // For the whole site.
  "account.use", // one's own profile, tokens and notifications
  "source.inspect",
  "repository.accept", // or reject; one's own changes need no review
  "repository.set-policy",
  "repository.settle",
  "repository.transfer",
  "repository.define",
  "dataset.erase",
  "people.manage",
  "site.configure",
  "site.diagnose", // stack traces, and how to start a worker
  "audit.read",
] as const;
export type Action = (typeof ACTIONS)[number];

interface Grants {
  /** What an account with this role may do, in any organisation or none. */
  everywhere: readonly Action[];
  /** What a member with this role may do in that organisation. */
  asMember: readonly Action[];
}

/** The one table of permissions. No other code looks at a role to decide what is allowed. */
export const GRANTS = {
  admin: { everywhere: ACTIONS, asMember: [] },
  publisher: {
    everywhere: ["account.use", "source.inspect"],
    asMember: [
      "organisation.read",
      "repository.read",
      "repository.edit",
      "job.cancel",
      "dataset.read",
      "dataset.submit",
      "table.manage",
    ],
  },
} satisfies Record<string, Grants>;

export type Role = keyof typeof GRANTS;

export interface Membership {
  organisationId: string;
  role: Role;
}

/** All that decides what someone may do. */
export interface Authority {
  /** Their account's. Someone who has signed in and has yet to be given one is a visitor. */
  role: Role | "visitor";
  memberships: Membership[];
}

function grants(role: Role | "visitor", where: keyof Grants, action: Action): boolean {
  const row: Grants | undefined = role === "visitor" ? undefined : GRANTS[role];
  return row?.[where].includes(action) ?? false;
}

/** With no organisation, whether they may do it across the whole site. */
export function can(who: Authority, action: Action, organisationId?: string): boolean {
  if (grants(who.role, "everywhere", action)) return true;
  return organisationId !== undefined && organisationsFor(who, action).includes(organisationId);
}

/** Whether a page or list is for them at all. It is for a publisher who is between organisations, too. */
export function canSomewhere(who: Authority, action: Action): boolean {
  return can(who, action) || grants(who.role, "asMember", action) || organisationsFor(who, action).length > 0;
}

/** The organisations whose membership lets them do it. */
export function organisationsFor({ memberships }: Authority, action: Action): string[] {
  return memberships.filter(({ role }) => grants(role, "asMember", action)).map((one) => one.organisationId);
}

export function rolesThatGrant(action: Action, where: keyof Grants): Role[] {
  return (Object.keys(GRANTS) as Role[]).filter((role) => grants(role, where, action));
}

/** The role in an organisation that goes with an account's. An administrator joins one as a publisher. */
export function memberRoleOf(role: Role | null): Role {
  return role && GRANTS[role].asMember.length > 0 ? role : "publisher";
}
