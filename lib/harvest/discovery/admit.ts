import { enforceRateLimit } from "@/lib/accounts/rate-limit";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";

const ALLOWANCE = { limit: 30, seconds: 60 };

/** Discovery makes the portal send requests on someone's word, so it is for members only, and rationed. */
export async function admit(actor: Actor, activity: "detect" | "preview"): Promise<void> {
  if (actor.role === "visitor") throw new AppError("unauthenticated", "Sign in to look at a source.");
  if (actor.userId) await enforceRateLimit(`${activity}:${actor.userId}`, ALLOWANCE);
}
