import { randomUUID } from "node:crypto";
import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { RateLimited } from "@/lib/accounts/rate-limit";
import { log } from "@/lib/log";
import { AppError, type AppErrorKind, SourceError } from "@/lib/model/errors";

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
});
export type Problem = z.infer<typeof Problem>;

const STATUS_OF: Record<AppErrorKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  gone: 410,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

export function problem(
  status: number,
  code: string,
  detail: string,
  errors: Problem["errors"] = [],
): Response {
  const body: Problem = {
    type: "about:blank",
    title: STATUS_CODES[status] ?? "",
    status,
    code,
    detail,
    errors,
  };
  return Response.json(body, { status, headers: { "content-type": PROBLEM_TYPE } });
}

/** Anything unexpected is logged, and the caller learns only a reference to the log line. */
export function problemFor(error: unknown): Response {
  if (error instanceof z.ZodError) return problemFor(invalidFields(error));
  if (error instanceof SourceError) return problem(422, error.code, error.message);
  if (error instanceof AppError) {
    const response = problem(STATUS_OF[error.kind], error.kind, error.message, error.fields);
    if (error.kind === "unauthenticated") response.headers.set("www-authenticate", "Bearer");
    if (error instanceof RateLimited) response.headers.set("retry-after", String(error.retryAfterSeconds));
    return response;
  }

  const reference = randomUUID();
  log().error({ err: error, reference }, "A request failed");
  return problem(500, "internal", `Something went wrong here; the portal's log has it under ${reference}.`);
}

function invalidFields({ issues }: z.ZodError): AppError {
  const fields = issues
    .slice(0, MOST_FIELD_PROBLEMS)
    .map(({ path, message }) => ({ field: path.join("."), message }));
  const [first = { field: "", message: "The input is not valid." }] = fields;
  return new AppError(
    "invalid",
    first.field ? `Check ${first.field}: ${first.message}` : first.message,
    fields,
  );
}
