import qs from "qs";
import { readFields } from "@/lib/datastore/compat/dkan/read-fields";
import { LIMITS, tooDeep } from "@/lib/datastore/query/limits";
import { message } from "@/lib/messages/message";
import { VISITOR } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import { authenticate, requireSignIn } from "../authenticate";
import { createDispatcher } from "../dispatcher";
import type { Match } from "../match-route";
import { Problem } from "../problem";
import { readJsonObject, storable } from "../read-body";
import { dkanRoutes } from "./routes";

/** Answers any request under /api/1/datastore. */
export const dispatchDkan = createDispatcher({
  root: "/api/1/datastore",
  routes: dkanRoutes,
  noSuchRoute: message("queries.dkan.noRoute"),
  run,
  isOpenToOtherSites: ({ access }) => access === "public",
  reword: inDkanForm,
});

async function run(request: Request, url: URL, { route, parameters }: Match): Promise<Response> {
  const actor = route.access === "public" ? VISITOR : await authenticate(request);
  requireSignIn(actor, route);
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
      : new AppError("invalid", message("queries.tooManyValues", { most: LIMITS.values }));
  }
}

async function inDkanForm(refusal: Response): Promise<Response> {
  const { detail, status } = Problem.parse(await refusal.json());
  const headers = new Headers(refusal.headers);
  headers.set("content-type", "application/json");
  return Response.json({ message: detail, status, timestamp: new Date().toISOString() }, { status, headers });
}
