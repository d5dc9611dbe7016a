import type { z } from "zod";
import type { Actor } from "@/lib/model/account/actor";
import type { Action } from "@/lib/model/account/permissions";
import type { IfMatch } from "@/lib/model/etag";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface RouteSpec<Input, Output> {
  method: Method;
  /** Below /api/v1, with parameters in braces: "/repositories/{id}/jobs". */
  path: string;
  summary: string;
  /** What its use case will ask for. Here it only says who must sign in, and what OpenAPI tells. */
  access: "public" | Action;
  /** One object, filled from the query string, then the JSON body, then the path. */
  input: z.ZodType<Input>;
  /** A schema, or the media type of a `Response` that the route builds itself. Leave out for 204. */
  output?: z.ZodType<Output> | string;
  /** The media type of a body that the route reads from the request itself, such as an upload. */
  rawBody?: string;
  /** Defaults to 200. */
  status?: number;
}

export interface Route extends RouteSpec<unknown, unknown> {
  /** It changes something that exists, and so heeds If-Match. */
  edits?: true;
  run(actor: Actor, input: unknown, request: Request): Promise<unknown>;
}

/** A route says what it takes and gives, and which use case runs. The dispatcher does the rest. */
export function route<Input, Output = void>(
  spec: RouteSpec<Input, Output>,
  run: (actor: Actor, input: Input, request: Request) => Promise<NoInfer<Output> | Response>,
): Route {
  return { ...spec, run: run as Route["run"] };
}

/** A route that changes something that exists. Its use case hands `ifMatch` to `requireUnchanged`. */
export function editRoute<Input, Output = void>(
  spec: RouteSpec<Input, Output>,
  run: (
    actor: Actor,
    input: Input,
    ifMatch: IfMatch,
    request: Request,
  ) => Promise<NoInfer<Output> | Response>,
): Route {
  const heeding = route(spec, (actor, input, request) =>
    run(actor, input, request.headers.get("if-match")?.split(/\s*,\s*/), request),
  );
  return { ...heeding, edits: true };
}
