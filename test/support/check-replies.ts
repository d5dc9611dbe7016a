import { z } from "zod";
import type { Route } from "@/lib/api/route";
import { verbatim } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";

/** Keeps the OpenAPI document honest: a reply that breaks its schema fails the request. */
export function checkingReplies(route: Route): Route {
  const { method, path, output } = route;
  if (typeof output !== "object") return route;
  return {
    ...route,
    async run(...call) {
      const result = await route.run(...call);
      if (result instanceof Response) return result;
      const { error } = output.safeParse(JSON.parse(JSON.stringify(result ?? null)));
      if (!error) return result;
      throw new AppError(
        "unavailable",
        verbatim(`${method} ${path} broke its schema: ${z.prettifyError(error)}`),
      );
    },
  };
}
