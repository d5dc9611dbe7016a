import { message } from "@/lib/messages/message";
import { authenticate, requireSignIn } from "./authenticate";
import { createDispatcher, type Dispatcher } from "./dispatcher";
import type { Match } from "./match-route";
import { readInput } from "./read-input";
import type { Route } from "./route";

export const API_ROOT = "/api/v1";

/** Serves routes as the portal's own API. */
export function serveV1(routes: Route[]): Dispatcher {
  return createDispatcher({
    root: API_ROOT,
    routes,
    noSuchRoute: message("api.noSuchRoute"),
    run,
    isOpenToOtherSites: ({ access, method }) => access === "public" && method === "GET",
  });
}

async function run(request: Request, url: URL, match: Match): Promise<Response> {
  const { route } = match;
  const actor = await authenticate(request);
  requireSignIn(actor, route);

  const result = await route.run(actor, await readInput(request, url, match), request);
  // A copy, because the headers of some responses, such as redirects, cannot be added to.
  if (result instanceof Response) return new Response(result.body, result);
  if (route.output === undefined) return new Response(null, { status: 204 });
  const etag = result instanceof Object && "etag" in result ? result.etag : undefined;
  return Response.json(result, { status: route.status ?? 200, headers: etag ? { etag: String(etag) } : {} });
}
