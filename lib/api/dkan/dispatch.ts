import qs from "qs";
import { readFields } from "@/lib/datastore/compat/dkan/read-fields";
import { LIMITS, tooDeep } from "@/lib/datastore/query/limits";
import { VISITOR } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { authenticate, authorise } from "../authenticate";
import { createMatcher } from "../match-route";
import { problem, problemFor, type Problem } from "../problem";
import { readJsonObject, storable } from "../read-body";
import { dkanRoutes } from "./routes";

const ROOT = "/api/1/datastore";
const routesAt = createMatcher(dkanRoutes);

// Browsers send no cookies to a wildcard, so another site sees only what a visitor sees.
const CROSS_ORIGIN = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "GET, HEAD, POST",
  "access-control-allow-headers": "content-type",
  "access-control-max-age": "86400",
};

/** Answers any request under /api/1/datastore. */
export async function dispatchDkan(request: Request): Promise<Response> {
  const response = await answer(request).catch((error: unknown) => inDkanForm(problemFor(error)));
  for (const [name, value] of Object.entries(CROSS_ORIGIN)) response.headers.set(name, value);
  if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
  return response;
}

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const matches = routesAt(url.pathname.slice(ROOT.length));
  if (matches.length === 0) throw new AppError("not_found", "The datastore API has no such route.");
  if (request.method === "OPTIONS") return new Response(null, { status: 204 });

  const method = request.method === "HEAD" ? "GET" : request.method;
  const match = matches.find(({ route }) => route.method === method);
  if (!match) {
    const allowed = matches.map(({ route }) => route.method).join(", ");
    const refusal = await inDkanForm(problem(405, "method_not_allowed", `This route takes ${allowed}.`));
    refusal.headers.set("allow", allowed);
    return refusal;
  }

  const { route, parameters } = match;
  const actor = route.access === "public" ? VISITOR : await authenticate(request);
  authorise(actor, route.access);
  const body = await readJsonObject(request);
  const fields = { ...(storable(readBrackets(url)) as object), ...body, ...(storable(parameters) as object) };
  return (await route.run(actor, readFields(route.input, fields), request)) as Response;
}

/** Reads PHP's `conditions[0][property]=state`. Left to itself, qs would drop what passes its limits. */
function readBrackets(url: URL): object {
  const limits = { depth: LIMITS.nesting, arrayLimit: LIMITS.values, parameterLimit: LIMITS.values };
  try {
    return qs.parse(url.search.slice(1), { ...limits, strictDepth: true, throwOnLimitExceeded: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw /depth/i.test(error.message)
      ? tooDeep()
      : new AppError("invalid", `The query holds more than ${LIMITS.values} values.`);
  }
}

async function inDkanForm(refusal: Response): Promise<Response> {
  const { detail: message, status } = (await refusal.json()) as Problem;
  return Response.json({ message, status, timestamp: new Date().toISOString() }, { status });
}
