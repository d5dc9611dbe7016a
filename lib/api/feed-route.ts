import { FEED_HEADERS } from "@/lib/feeds/replies";
import type { Caller } from "@/lib/model/account/caller";
import { publicCallerOf } from "./caller";
import { problemFor } from "./problem";

/** A route handler for a feed. Other sites may read its refusals, as they may its replies. */
export function feedRoute(
  answer: (request: Request, caller: Caller) => Promise<Response>,
): (request: Request) => Promise<Response> {
  return async (request) => {
    try {
      return await answer(request, await publicCallerOf(request));
    } catch (error) {
      const refusal = problemFor(error);
      for (const [name, value] of Object.entries(FEED_HEADERS)) refusal.headers.set(name, value);
      return refusal;
    }
  };
}
