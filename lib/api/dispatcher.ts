import { type Message, message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { AppError } from "@/lib/model/errors";
import { createMatcher, type Match } from "./match-route";
import { problem, problemFor } from "./problem";
import type { Route } from "./route";
import { dataHeaders } from "./security-headers";

export type Dispatcher = (request: Request) => Promise<Response>;

/** What sets one API apart from another. */
export interface Api {
  root: string;
  routes: Route[];
  noSuchRoute: Message;
  /** Finds out who is calling, reads the input and runs the route. */
  run(request: Request, url: URL, match: Match): Promise<Response>;
  /** Browsers send no cookies to a wildcard, so another site sees only what a visitor sees. */
  isOpenToOtherSites(route: Route): boolean;
  /** Puts a problem in the API's own form, if it has one. */
  reword?(problem: Response): Promise<Response>;
}

/** What HTTP asks of every API: 404, 405, HEAD, OPTIONS, and the headers of every reply. */
export function createDispatcher(api: Api): Dispatcher {
  const routesAt = createMatcher(api.routes);
  const reword = (refusal: Response): Response | Promise<Response> => api.reword?.(refusal) ?? refusal;
  const refuse = (error: unknown): Response | Promise<Response> => reword(problemFor(error));

  async function answer(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const matches = routesAt(url.pathname.slice(api.root.length));
    const routes = matches.map(({ route }) => route);
    if (routes.length === 0) throw new AppError("not_found", api.noSuchRoute);
    if (request.method === "OPTIONS") return describeMethods(routes, routes.filter(api.isOpenToOtherSites));

    const method = request.method === "HEAD" ? "GET" : request.method;
    const match = matches.find(({ route }) => route.method === method);
    if (!match) return reword(wrongMethod(routes));

    const response = await api.run(request, url, match).catch(refuse);
    if (api.isOpenToOtherSites(match.route)) response.headers.set("access-control-allow-origin", "*");
    return response;
  }

  return async (request) => {
    const response = await answer(request).catch(refuse);
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    for (const [name, value] of Object.entries(dataHeaders())) response.headers.set(name, value);
    if (request.method !== "HEAD") return response;
    await response.body?.cancel();
    return new Response(null, response);
  };
}

function methodsOf(routes: Route[]): string {
  return routes.flatMap(({ method }) => (method === "GET" ? ["GET", "HEAD"] : method)).join(", ");
}

function describeMethods(routes: Route[], open: Route[]): Response {
  const headers = new Headers({ allow: `${methodsOf(routes)}, OPTIONS` });
  if (open.length > 0) {
    headers.set("access-control-allow-origin", "*");
    headers.set("access-control-allow-methods", methodsOf(open));
    headers.set("access-control-allow-headers", "content-type");
    headers.set("access-control-max-age", "86400");
  }
  return new Response(null, { status: 204, headers });
}

function wrongMethod(routes: Route[]): Response {
  const methods = methodsOf(routes);
  const response = problem(405, "method_not_allowed", say(message("api.wrongMethod", { methods })));
  response.headers.set("allow", `${methods}, OPTIONS`);
  return response;
}
