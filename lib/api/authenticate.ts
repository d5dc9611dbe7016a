import { actorOfSession } from "@/lib/accounts/sessions";
import { actorOfToken } from "@/lib/accounts/tokens";
import { config } from "@/lib/config";
import { type Actor, VISITOR } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { Route } from "./route";
import { sessionSecret } from "./session-cookie";

const READS = ["GET", "HEAD", "OPTIONS"];

/** Who is calling. A bad token is refused rather than taken for a visitor, so that a script notices. */
export async function authenticate({ headers, method }: Request): Promise<Actor> {
  const bearer = /^Bearer(?: +(.*))?$/i.exec(headers.get("authorization") ?? "");
  if (bearer) {
    const actor = await actorOfToken(bearer[1] ?? "");
    if (!actor)
      throw new AppError("unauthenticated", "That token is unknown or revoked, or its owner is disabled.");
    return actor;
  }

  const actor = await actorOfCookie(headers);
  if (actor.userId && !READS.includes(method) && isFromAnotherOrigin(headers)) {
    throw new AppError("forbidden", "A page on another site cannot make changes with your session.");
  }
  return actor;
}

export async function actorOfCookie(headers: Headers): Promise<Actor> {
  const secret = await sessionSecret(headers);
  return (secret && (await actorOfSession(secret))) || VISITOR;
}

export function mayAccess(actor: Actor, access: Route["access"]): boolean {
  return access === "public" || actor.role === "admin" || actor.role === access;
}

export function authorise(actor: Actor, access: Route["access"]): void {
  if (mayAccess(actor, access)) return;
  if (!actor.userId) throw new AppError("unauthenticated", "Sign in, or send an API token, to do this.");
  if (actor.role === "visitor")
    throw new AppError("forbidden", "An administrator has yet to give you a role.");
  throw new AppError("forbidden", "Only an administrator can do this.");
}

/** Browsers say where every write comes from. A request that says nothing is not a browser's. */
function isFromAnotherOrigin(headers: Headers): boolean {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";

  const origin = headers.get("origin");
  if (!origin || origin === config().HARVEST_PUBLIC_URL) return false;
  return !URL.canParse(origin) || new URL(origin).host !== headers.get("host");
}
