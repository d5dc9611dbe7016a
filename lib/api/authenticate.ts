import { actorOfSession } from "@/lib/accounts/sign-in/sessions";
import { actorOfToken } from "@/lib/accounts/tokens";
import { config } from "@/lib/config";
import { message } from "@/lib/messages/message";
import { type Actor, refusalFor, VISITOR } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { Route } from "./route";
import { sessionSecret } from "./session-cookie";

const READS = ["GET", "HEAD", "OPTIONS"];

/** Who is calling. A bad token is refused rather than taken for a visitor, so that a script notices. */
export async function authenticate({ headers, method }: Request): Promise<Actor> {
  const bearer = /^Bearer(?: +(.*))?$/i.exec(headers.get("authorization") ?? "");
  if (bearer) {
    const actor = await actorOfToken(bearer[1] ?? "");
    if (!actor) throw new AppError("unauthenticated", message("api.badToken"));
    return actor;
  }

  const actor = await actorOfCookie(headers);
  if (actor.userId && !READS.includes(method) && isFromAnotherOrigin(headers)) {
    throw new AppError("forbidden", message("api.crossSiteWrite"));
  }
  return actor;
}

export async function actorOfCookie(headers: Headers): Promise<Actor> {
  const secret = await sessionSecret(headers);
  return (secret && (await actorOfSession(secret))) || VISITOR;
}

/** All that is checked before a use case runs: it decides for itself what its caller may do. */
export function requireSignIn(actor: Actor, { access }: Route): void {
  if (access !== "public" && !actor.userId) throw refusalFor(actor);
}

/** Browsers say where every write comes from. A request that says nothing is not a browser's. */
function isFromAnotherOrigin(headers: Headers): boolean {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";

  const origin = headers.get("origin");
  if (!origin || origin === config().HARVEST_PUBLIC_URL) return false;
  return !URL.canParse(origin) || new URL(origin).host !== headers.get("host");
}
