import { z } from "zod";
import { AppError } from "@/lib/model/errors";
import { authenticate, authorise } from "./authenticate";
import { createMatcher, type Match } from "./match-route";
import { problem, problemFor } from "./problem";
import { readInput } from "./read-input";
import type { Route } from "./route";
import { dataHeaders } from "./security-headers";

export const API_ROOT = "/api/v1";

export function createDispatcher(routes: Route[]): (request: Request) => Promise<Response> {
  const routesAt = createMatcher(routes);

  async function answer(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const matches = routesAt(url.pathname.slice(API_ROOT.length));
    if (matches.length === 0)
      throw new AppError("not_found", "The API has no such route; /api/docs lists them.");
    if (request.method === "OPTIONS") return describeMethods(matches);

    const method = request.method === "HEAD" ? "GET" : request.method;
    const match = matches.find(({ route }) => route.method === method);
    if (!match) return wrongMethod(matches);

    const response = await run(request, url, match).catch(problemFor);
    if (isPublicRead(match)) response.headers.set("access-control-allow-origin", "*");
    return response;
  }

  return async (request) => {
    const response = await answer(request).catch(problemFor);
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    for (const [name, value] of Object.entries(dataHeaders())) response.headers.set(name, value);
    if (request.method !== "HEAD") return response;
    await response.body?.cancel();
    return new Response(null, response);
  };
}

async function run(request: Request, url: URL, match: Match): Promise<Response> {
  const { route } = match;
  const actor = await authenticate(request);
  authorise(actor, route.access);
  const result = await route.run(actor, await readInput(request, url, match), request);

  // A copy, because the headers of some responses, such as redirects, cannot be added to.
  if (result instanceof Response) return new Response(result.body, result);
  if (route.output === undefined) return new Response(null, { status: 204 });
  if (process.env.NODE_ENV === "test") checkReply(route, result);
  return Response.json(result, { status: route.status ?? 200 });
}

/** Keeps the OpenAPI document honest: under test, a reply that breaks its schema fails the request. */
function checkReply({ method, path, output }: Route, result: unknown): void {
  if (typeof output !== "object") return;
  const { error } = output.safeParse(JSON.parse(JSON.stringify(result ?? null)));
  if (error)
    throw new AppError("unavailable", `${method} ${path} broke its schema: ${z.prettifyError(error)}`);
}

/** Any site may read these. Browsers send no cookies to a wildcard, so it sees what a visitor sees. */
function isPublicRead({ route }: Match): boolean {
  return route.access === "public" && route.method === "GET";
}

function methodsOf(matches: Match[]): string {
  return matches.flatMap(({ route }) => (route.method === "GET" ? ["GET", "HEAD"] : route.method)).join(", ");
}

function describeMethods(matches: Match[]): Response {
  const headers = new Headers({ allow: `${methodsOf(matches)}, OPTIONS` });
  if (matches.some(isPublicRead)) {
    headers.set("access-control-allow-origin", "*");
    headers.set("access-control-allow-methods", "GET, HEAD");
    headers.set("access-control-allow-headers", "content-type");
    headers.set("access-control-max-age", "86400");
  }
  return new Response(null, { status: 204, headers });
}

function wrongMethod(matches: Match[]): Response {
  const response = problem(405, "method_not_allowed", `This route takes ${methodsOf(matches)}.`);
  response.headers.set("allow", `${methodsOf(matches)}, OPTIONS`);
  return response;
}
