import { type Caller, createCaller } from "../support/api";

export const ROLES = ["visitor", "other", "owner", "admin"] as const;

/** The status that a visitor, another organisation's publisher, the owner and an administrator each get. */
export type Statuses = [visitor: number, other: number, owner: number, admin: number];

export interface World {
  /** A publisher. What a case creates belongs to `owner.organisationId`. */
  owner: Caller;
  other: Caller;
  admin: Caller;
}

export async function createWorld(): Promise<World> {
  return {
    owner: await createCaller("publisher"),
    other: await createCaller("publisher"),
    admin: await createCaller("admin"),
  };
}

export interface Attempt {
  /** Fills the braces in the route's path. */
  params?: Record<string, string | number>;
  query?: Record<string, string>;
  body?: unknown;
  headers?: Record<string, string>;
  /** Private text that the owner's reply must hold, and the visitor's and the other publisher's must not. */
  secret?: string;
}

export interface AccessCase {
  expect: Statuses;
  /** Runs afresh before each of the four calls, so a call may destroy what it made. */
  prepare?: (world: World) => Attempt | Promise<Attempt>;
}

/** Keyed by method and path, as in "GET /repositories/{id}". Each file in this folder exports one as its default. */
export type AccessTable = Record<string, AccessCase>;

export const everyone = (status = 200): Statuses => [status, status, status, status];
export const anyPublisher = (status = 200): Statuses => [401, status, status, status];
export const ownerOnly = (status = 200): Statuses => [401, 404, status, status];
export const adminOnly = (status = 200): Statuses => [401, 403, 403, status];
