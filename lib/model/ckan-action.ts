import { z } from "zod";
import { verbatim } from "../messages/message";
import type { Caller } from "./account/caller";
import { AppError, type AppErrorKind } from "./errors";

/** A query string's values or a POST body's, as they arrived. A repeated name gives a list. */
export type CkanParameters = Record<string, unknown>;

/** One action of CKAN's API. It returns the envelope's `result`, and refuses with an `AppError`. */
export type CkanAction = (parameters: CkanParameters, caller: Caller) => Promise<unknown>;

export interface CkanFailure {
  status: number;
  error: { __type: string; [field: string]: string | string[] };
}

const FAILURES: Record<AppErrorKind, [status: number, type: string]> = {
  invalid: [409, "Validation Error"],
  stale: [409, "Validation Error"],
  conflict: [409, "Validation Error"],
  too_large: [409, "Validation Error"],
  unauthenticated: [403, "Authorization Error"],
  forbidden: [403, "Authorization Error"],
  not_found: [404, "Not Found Error"],
  gone: [404, "Not Found Error"],
  rate_limited: [429, "Too Many Requests"],
  unavailable: [503, "Service Unavailable"],
};

/** Checks an action's parameters, and names each one that is wrong. */
export function readParameters<Input>(schema: z.ZodType<Input>, parameters: CkanParameters): Input {
  const parsed = schema.safeParse(parameters, {
    error: (issue) => (issue.input === undefined ? "Missing value" : undefined),
  });
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((field) => ({ field, message: "This parameter is not supported" }))
      : { field: String(issue.path[0] ?? "message"), message: issue.message },
  );
  throw new AppError("invalid", verbatim(z.prettifyError(parsed.error)), fields);
}

/** A refusal as CKAN words it: a validation error lists its messages under each field's name. */
export function toCkanFailure({ kind, message, fields }: AppError): CkanFailure {
  const [status, __type] = FAILURES[kind];
  if (fields.length === 0) return { status, error: { __type, message } };

  const byField = new Map<string, string[]>();
  for (const { field, message } of fields) byField.set(field, [...(byField.get(field) ?? []), message]);
  return { status, error: { ...Object.fromEntries(byField), __type } };
}
