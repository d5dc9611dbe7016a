import { message } from "../../messages/message";
import { AppError } from "../errors";
import {
  type Action,
  type Authority,
  can,
  canSomewhere,
  organisationsFor,
  rolesThatGrant,
} from "./permissions";

/** Whoever a use case acts for. */
export interface Actor extends Authority {
  /** Null for visitors, the command line and the scheduler. */
  userId: string | null;
  /** How history and the audit log name them. */
  name: string;
}

export const VISITOR: Actor = { userId: null, name: "Visitor", role: "visitor", memberships: [] };
export const COMMAND_LINE: Actor = { userId: null, name: "Command line", role: "admin", memberships: [] };
export const SCHEDULER: Actor = { userId: null, name: "Scheduler", role: "admin", memberships: [] };

/** Refuses unless `can` allows it. */
export function authorise(actor: Actor, action: Action, organisationId?: string): void {
  if (!can(actor, action, organisationId)) throw refusalFor(actor);
}

/** For a use case that has yet to learn which organisations it will touch, and checks each when it does. */
export function authoriseSomewhere(actor: Actor, action: Action): void {
  if (!canSomewhere(actor, action)) throw refusalFor(actor);
}

/**
 * `can` as a filter on repositories, so that another organisation's are simply not found. It belongs inside
 * every such query. Someone who may do it nowhere is refused.
 */
export function scope(actor: Actor, action: Action): { organisationId?: { in: string[] } } {
  authoriseSomewhere(actor, action);
  return can(actor, action) ? {} : { organisationId: { in: organisationsFor(actor, action) } };
}

type WithRole = { role: { in: string[] } };
type Member = { memberships: { some: WithRole & { organisationId: string } } };

/** `can` as a filter on users. */
export function holdersOf(action: Action, organisationId?: string): { OR: (WithRole | Member)[] } {
  const everywhere = { role: { in: rolesThatGrant(action, "everywhere") } };
  return { OR: organisationId ? [everywhere, membersWith(action, organisationId)] : [everywhere] };
}

export function membersWith(action: Action, organisationId: string): Member {
  return { memberships: { some: { organisationId, role: { in: rolesThatGrant(action, "asMember") } } } };
}

/** For use cases about the caller's own account. */
export function signedInId(actor: Actor): string {
  if (!actor.userId || !can(actor, "account.use")) throw refusalFor(actor);
  return actor.userId;
}

export function refusalFor(actor: Actor): AppError {
  if (!actor.userId) return new AppError("unauthenticated", message("model.refused.signedOut"));
  const hasRole = can(actor, "account.use");
  return new AppError("forbidden", message(hasRole ? "model.refused.notAllowed" : "model.refused.noRole"));
}
