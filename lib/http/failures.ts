import { STATUS_CODES } from "node:http";
import { type Remedy, SourceError } from "../model/errors";

/** Failures that another try may mend, by `SourceError.code`. */
const PASSING = new Set(["timeout", "unreachable", "cut-short", "rate-limited", "server-error", "proxy"]);

export function isPassing(error: unknown): error is SourceError {
  return error instanceof SourceError && error.remedy === "retry" && PASSING.has(error.code);
}

/** Messages name the host and path only: a query can hold a key. */
export function statusFailure(url: URL, status: number): SourceError {
  const answered = `${url.host} answered ${`${status} ${STATUS_CODES[status] ?? ""}`.trim()}`;
  const failure = (code: string, remedy: Remedy, rest: string): SourceError =>
    new SourceError(code, answered + rest, { remedy, status });

  if (status === 401) return failure("unauthorized", "settings", ". Check the repository's credentials.");
  if (status === 403) {
    const advice = "Check the credentials, or set a delay between requests if the source limits their rate.";
    return failure("forbidden", "settings", `. ${advice}`);
  }
  if (status === 404 || status === 410) {
    return failure("not-found", "settings", ` for ${url.pathname}. Check the URL.`);
  }
  if (status === 429) return failure("rate-limited", "retry", ". A delay between requests may help.");
  if (status === 408 || (status >= 500 && status !== 501)) return failure("server-error", "retry", ".");
  return failure("rejected", "settings", ` for ${url.pathname}. Check the URL, protocol and options.`);
}

/** Puts an error of the socket, of TLS or of the decompressor into words. */
export function networkFailure(url: URL, cause: unknown): SourceError {
  if (cause instanceof SourceError) return cause;
  const { code = "", name = "" } = cause as Partial<NodeJS.ErrnoException>;
  const failure = (slug: string, message: string, remedy: Remedy = "retry"): SourceError =>
    new SourceError(slug, message, { remedy, cause });
  const { host, hostname } = url;

  if (code === "ENOTFOUND") {
    return failure("unknown-host", `No host named ${hostname} was found. Check the URL.`, "settings");
  }
  if (code === "EAI_AGAIN") return failure("unreachable", `The name ${hostname} could not be looked up.`);
  if (code === "ECONNREFUSED") return failure("unreachable", `${host} refused the connection.`);
  if (/TIMEOUT|TIMEDOUT/.test(code))
    return failure("timeout", `${host} did not accept a connection in time.`);
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return failure("certificate", `The TLS certificate of ${host} cannot be trusted (${code}).`, "source");
  }
  if (/^ERR_(SSL|TLS)|EPROTO/.test(code)) {
    const message = `No secure connection to ${host} could be agreed. Check whether the URL should start with http.`;
    return failure("tls", message, "settings");
  }
  if (/ECONNRESET|EPIPE|UND_ERR_SOCKET|CONTENT_LENGTH_MISMATCH|Z_BUF_ERROR/.test(code)) {
    return failure("cut-short", `${host} closed the connection before its reply was complete.`);
  }
  if (/^Z_|^ERR__ERROR/.test(code)) {
    return failure("bad-compression", `${host} sent compressed data that is damaged.`, "source");
  }
  if (name === "HTTPParserError" || code === "UND_ERR_HEADERS_OVERFLOW") {
    return failure("not-http", `${host} did not answer in valid HTTP. Check the URL.`, "settings");
  }
  if (code === "UND_ERR_INVALID_ARG") {
    const message =
      "A header of the request holds characters that HTTP does not allow. Check the credentials.";
    return failure("bad-header", message, "settings");
  }
  return failure("unreachable", `${host} could not be reached${code && ` (${code})`}.`);
}

export function inSeconds(milliseconds: number): string {
  const seconds = Number((milliseconds / 1000).toFixed(1));
  return `${seconds} second${seconds === 1 ? "" : "s"}`;
}
