import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";

/** For use cases about the caller's own account. */
export function signedInId(actor: Actor): string {
  if (!actor.userId) throw new AppError("unauthenticated", "Sign in to do this.");
  return actor.userId;
}
