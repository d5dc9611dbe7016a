import { enforceRateLimit } from "@/lib/accounts/sign-in/rate-limit";
import { type Actor, authorise } from "@/lib/model/account/actor";

const ALLOWANCE = { limit: 30, seconds: 60 };

/** Discovery makes the portal send requests on someone's word, so it is for members only, and rationed. */
export async function admit(actor: Actor, activity: "detect" | "preview"): Promise<void> {
  authorise(actor, "source.inspect");
  if (actor.userId) await enforceRateLimit(`${activity}:${actor.userId}`, ALLOWANCE);
}
