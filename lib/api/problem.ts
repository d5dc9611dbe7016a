import { randomUUID } from "node:crypto";
import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { log } from "@/lib/log";
import { message, verbatim } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { AppError, type AppErrorKind, SourceError } from "@/lib/model/errors";
import { StaleWrite, UnseenChange } from "@/lib/model/etag";
import { AlreadyRegistered, RepositoryRef } from "@/lib/model/repository/already-registered";

export const PROBLEM_TYPE = "application/problem+json";
const MOST_FIELD_PROBLEMS = 100;

/** RFC 9457. */
export const Problem = z.object({
  type: z.literal("about:blank"),
  title: z.string().describe("The name of the status"),
  status: z.number().int(),
  code: z.string().describe("A stable word for scripts, such as `not_found`"),
  detail: z.string().describe("One sentence that names the cause"),
  errors: z
    .array(z.object({ field: z.string(), message: z.string() }))
    .describe("The fields at fault, if any"),
  changes: z
    .array(UnseenChange)
    .optional()
    .describe("With 412: what has changed since the ETag that was sent"),
  existing: RepositoryRef.optional().describe("With 409: the repository that already has this source"),
});
export type Problem = z.infer<typeof Problem>;

const STATUS_OF: Record<AppErrorKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  gone: 410,
  stale: 412,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

export function problem(
  status: number,
  code: string,
  detail: string,
  particulars: Partial<Pick<Problem, "errors" | "changes" | "existing">> = {},
): Response {
  const body: Problem = {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "",
    status,
    code,
    detail,
    errors: [],
    ...particulars,
  };
  return Response.json(body, { status, headers: { "content-type": PROBLEM_TYPE } });
}

/** Anything unexpected is logged, and the caller learns only a reference to the log line. */
export function problemFor(error: unknown): Response {
  if (error instanceof z.ZodError) return problemFor(invalidFields(error));
  if (error instanceof SourceError) return problem(422, error.code, error.message);
  if (error instanceof AppError) {
    const stale = error instanceof StaleWrite ? error : undefined;
    const existing = error instanceof AlreadyRegistered ? error.existing : undefined;
    const particulars = { errors: error.fields, changes: stale?.changes, existing };
    const response = problem(STATUS_OF[error.kind], error.kind, error.message, particulars);
    if (stale) response.headers.set("etag", stale.etag);
    if (error.kind === "unauthenticated") response.headers.set("www-authenticate", "Bearer");
    for (const [name, value] of Object.entries(retryHeaders(error))) response.headers.set(name, value);
    return response;
  }

  const reference = randomUUID();
  log().error({ err: error, reference }, "A request failed");
  return problem(500, "internal", say(message("api.internal", { reference })));
}

/** When to come back, for a refusal that knows. Scripts on other sites may read it too. */
export function retryHeaders(error: AppError): Record<string, string> {
  if (!("retryAfterSeconds" in error)) return {};
  return { "retry-after": String(error.retryAfterSeconds), "access-control-expose-headers": "retry-after" };
}

function invalidFields({ issues }: z.ZodError): AppError {
  const fields = issues
    .slice(0, MOST_FIELD_PROBLEMS)
    .map(({ path, message }) => ({ field: path.join("."), message }));
  const [first = { field: "", message: say(message("api.badInput")) }] = fields;
  return new AppError(
    "invalid",
    first.field
      ? message("api.checkField", { field: first.field, problem: first.message })
      : verbatim(first.message),
    fields,
  );
}
