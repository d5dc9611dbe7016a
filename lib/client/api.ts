import type { FieldProblem } from "@/lib/model/errors";

export type Query = Record<string, string | number | boolean | readonly string[] | null | undefined>;

/** A refusal from /api/v1. Its message is a sentence fit to show. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    /** 0 when the portal did not answer. */
    readonly status: number,
    message: string,
    readonly fields: FieldProblem[] = [],
  ) {
    super(message);
  }
}

/** `path` with a query string. Empty values are left out, and a list repeats its name. */
export function withQuery(path: string, query: Query = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const item of [value].flat()) if (item != null && item !== "") parameters.append(name, String(item));
  }
  const text = parameters.toString();
  return text ? `${path}?${text}` : path;
}

export function apiUrl(path: string, query?: Query): string {
  return withQuery(`/api/v1${path}`, query);
}

async function refusal(response: Response): Promise<ApiError> {
  // A proxy in front of the portal answers with its own pages.
  const isProblem = response.headers.get("content-type")?.includes("json");
  const problem: { detail?: string; errors?: FieldProblem[] } = isProblem ? await response.json() : {};
  const message = problem.detail ?? `The portal answered with status ${response.status}.`;
  return new ApiError(response.status, message, problem.errors);
}

async function send<Reply>(url: string, init: RequestInit): Promise<Reply> {
  const response = await fetch(url, init).catch((error: unknown) => {
    throw init.signal?.aborted
      ? error
      : new ApiError(0, "The portal cannot be reached. Check your connection.");
  });
  if (!response.ok) throw await refusal(response);
  return (response.status === 204 ? undefined : await response.json()) as Reply;
}

function write(method: string) {
  return <Reply = void>(path: string, body: object = {}): Promise<Reply> =>
    send(apiUrl(path), {
      method,
      headers: { "content-type": body instanceof Blob ? body.type : "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
}

/** Paths are below /api/v1. A Blob is sent as it is, and any other body as JSON. */
export const api = {
  get: <Reply>(path: string, query?: Query, signal?: AbortSignal): Promise<Reply> =>
    send(apiUrl(path, query), { signal }),
  post: write("POST"),
  put: write("PUT"),
  patch: write("PATCH"),
  delete: write("DELETE"),
};

/** What the API said about one field, to show beside it. */
export function fieldError(error: unknown, field: string): string | undefined {
  if (!(error instanceof ApiError)) return undefined;
  return error.fields.find((problem) => `${problem.field}.`.startsWith(`${field}.`))?.message;
}
