import type { FieldProblem } from "@/lib/model/errors";
import type { UnseenChange } from "@/lib/model/etag";
import type { RepositoryRef } from "@/lib/model/repository/already-registered";

export type Query = Record<string, string | number | boolean | readonly string[] | null | undefined>;

/** A refusal from /api/v1. Its message is empty when the portal gave no sentence: show it with `explain`. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  /** How long the portal asked to be left alone, when it was busy. */
  retryAfterSeconds?: number;

  constructor(
    /** 0 when the portal did not answer. */
    readonly status: number,
    message: string,
    readonly fields: FieldProblem[] = [],
    /** What someone else changed after the page was loaded, when that is the cause. */
    readonly changes?: UnseenChange[],
    /** The repository that already has the source, when that is the cause. */
    readonly existing?: RepositoryRef,
  ) {
    super(message);
  }
}

/** A refusal would only be repeated. A portal that is busy or restarting may answer next time. */
export function mayPass(error: Error): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);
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
  const problem: {
    detail?: string;
    errors?: FieldProblem[];
    changes?: UnseenChange[];
    existing?: RepositoryRef;
  } = isProblem ? await response.json() : {};

  const error = new ApiError(
    response.status,
    problem.detail ?? "",
    problem.errors,
    problem.changes,
    problem.existing,
  );
  error.retryAfterSeconds = Number(response.headers.get("retry-after")) || undefined;
  return error;
}

/** The state of a thing that a form's user has been shown. See `useSeen`. */
export interface Seen {
  etag(): string;
  advance(etag: string): void;
}

async function send<Reply>(url: string, init: RequestInit, seen?: Seen): Promise<Reply> {
  const response = await fetch(url, init).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new ApiError(0, "");
  });
  // A save leaves the thing as its user made it, and a refusal shows them what else has changed.
  const etag = response.headers.get("etag");
  if (etag) seen?.advance(etag);
  if (!response.ok) throw await refusal(response);
  return (response.status === 204 ? undefined : await response.json()) as Reply;
}

function write(method: string) {
  return <Reply = void>(path: string, body: object = {}, shown?: string | Seen): Promise<Reply> => {
    const [etag, seen] = typeof shown === "object" ? [shown.etag(), shown] : [shown];
    const type = body instanceof Blob ? body.type : "application/json";
    const headers = { "content-type": type, ...(etag && { "if-match": etag }) };
    return send(
      apiUrl(path),
      { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) },
      seen,
    );
  };
}

/**
 * Paths are below /api/v1. A Blob is sent as it is, and any other body as JSON. A write to something that
 * exists ends with what the page showed of it: a button gives its etag, and a form its `Seen`.
 */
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
