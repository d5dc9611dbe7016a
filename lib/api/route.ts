import type { z } from "zod";
import type { Actor } from "@/lib/model/actor";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface RouteSpec<Input, Output> {
  method: Method;
  /** Below /api/v1, with parameters in braces: "/repositories/{id}/jobs". */
  path: string;
  summary: string;
  /** "publisher" admits administrators too. Ownership is the use case's to check. */
  access: "public" | "publisher" | "admin";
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
  run(actor: Actor, input: unknown, request: Request): Promise<unknown>;
}

/** A route says who may call, what it takes and gives, and which use case runs. The dispatcher does the rest. */
export function route<Input, Output = void>(
  spec: RouteSpec<Input, Output>,
  run: (actor: Actor, input: Input, request: Request) => Promise<NoInfer<Output> | Response>,
): Route {
  return { ...spec, run: run as Route["run"] };
}
