import { z } from "zod";

export const Role = z.enum(["admin", "publisher"]);
export type Role = z.infer<typeof Role>;

/** Whoever a use case acts for. */
export interface Actor {
  /** Null for visitors, the command line and the scheduler. */
  userId: string | null;
  /** How history and the audit log name them. */
  name: string;
  role: Role | "visitor";
  organisationIds: string[];
}

export const VISITOR: Actor = { userId: null, name: "Visitor", role: "visitor", organisationIds: [] };
export const COMMAND_LINE: Actor = { userId: null, name: "Command line", role: "admin", organisationIds: [] };
export const SCHEDULER: Actor = { userId: null, name: "Scheduler", role: "admin", organisationIds: [] };

/** The filter for repositories that an actor may see and change. It belongs inside every such query. */
export function ownedBy(actor: Actor): { organisationId?: { in: string[] } } {
  return actor.role === "admin" ? {} : { organisationId: { in: actor.organisationIds } };
}

export function isStaffOf(actor: Actor, organisationId: string): boolean {
  return actor.role === "admin" || actor.organisationIds.includes(organisationId);
}
