import { actorOfToken } from "@/lib/accounts/tokens";
import type { Actor } from "@/lib/model/account/actor";
import type { Caller } from "@/lib/model/account/caller";
import { actorOfCookie } from "./authenticate";
import { clientAddress } from "./client-address";

/** Whose share a request draws on. Signing in sets a person apart from the others at their address. */
export function callerOf({ userId }: Actor, { headers, signal }: Request): Caller {
  return { client: userId ?? clientAddress(headers), signal };
}

/**
 * The same where nothing needs a login, so an unknown token counts as none: scripts that were written for
 * another portal still send its key. CKAN's clients send theirs without "Bearer".
 */
export async function publicCallerOf(request: Request): Promise<Caller> {
  const token = request.headers.get("authorization")?.replace(/^Bearer +/i, "");
  const actor = (token && (await actorOfToken(token))) || (await actorOfCookie(request.headers));
  return callerOf(actor, request);
}
