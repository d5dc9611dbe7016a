import { STATUS_CODES } from "node:http";
import { type Message, message } from "../messages/message";
import { type Remedy, SourceError } from "../model/errors";

/** Failures that another try may mend, by `SourceError.code`. */
const PASSING = new Set([
  "timeout",
  "unreachable",
  "cut-short",
  "rate-limited",
  "server-error",
  "proxy",
  "not-ready",
]);

export function isPassing(error: unknown): error is SourceError {
  return error instanceof SourceError && error.remedy === "retry" && PASSING.has(error.code);
}

/** Messages name the host and path only: a query can hold a key. */
export function statusFailure(url: URL, status: number): SourceError {
  const reply = { host: url.host, status: `${status} ${STATUS_CODES[status] ?? ""}`.trim() };
  const answered = message("http.status.answered", reply);
  const answeredFor = message("http.status.answeredFor", { ...reply, path: url.pathname });
  const refusal = (code: string, fact: Message, advice: Message): SourceError =>
    new SourceError(code, fact, { remedy: "settings", status, advice });

  if (status === 202) return new SourceError("not-ready", message("http.status.notReady", reply), { status });
  if (status === 401) return refusal("unauthorized", answered, message("http.advice.repositoryCredentials"));
  if (status === 403) return refusal("forbidden", answered, message("http.advice.credentialsOrDelay"));
  if (status === 404 || status === 410) return refusal("not-found", answeredFor, message("http.advice.url"));
  if (status === 429)
    return new SourceError("rate-limited", message("http.status.rateLimited", reply), { status });
  if (status === 408 || (status >= 500 && status !== 501))
    return new SourceError("server-error", answered, { status });
  return refusal("rejected", answeredFor, message("http.advice.options"));
}

/** Puts an error of the socket, of TLS or of the decompressor into words. */
export function networkFailure(url: URL, cause: unknown): SourceError {
  if (cause instanceof SourceError) return cause;
  const { code = "", name = "" } = cause as Partial<NodeJS.ErrnoException>;
  const failure = (slug: string, fact: Message, remedy: Remedy = "retry", advice?: Message): SourceError =>
    new SourceError(slug, fact, { remedy, advice, cause });
  const { host, hostname } = url;
  const checkUrl = message("http.advice.url");

  if (code === "ENOTFOUND")
    return failure(
      "unknown-host",
      message("http.network.unknownHost", { host: hostname }),
      "settings",
      checkUrl,
    );
  if (code === "EAI_AGAIN")
    return failure("unreachable", message("http.network.notLookedUp", { host: hostname }));
  if (code === "ECONNREFUSED") return failure("unreachable", message("http.network.refused", { host }));
  if (/TIMEOUT|TIMEDOUT/.test(code)) return failure("timeout", message("http.network.notAccepted", { host }));
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return failure("certificate", message("http.network.certificate", { host, code }), "source");
  if (/^ERR_(SSL|TLS)|EPROTO/.test(code))
    return failure("tls", message("http.network.tls", { host }), "settings");
  if (/ECONNRESET|EPIPE|UND_ERR_SOCKET|CONTENT_LENGTH_MISMATCH|Z_BUF_ERROR/.test(code))
    return failure("cut-short", message("http.network.cutShort", { host }));
  if (/^Z_|^ERR__ERROR/.test(code))
    return failure("bad-compression", message("http.network.badCompression", { host }), "source");
  if (name === "HTTPParserError" || code === "UND_ERR_HEADERS_OVERFLOW")
    return failure("not-http", message("http.network.notHttp", { host }), "settings", checkUrl);
  if (code === "UND_ERR_INVALID_ARG")
    return failure(
      "bad-header",
      message("http.network.badHeader"),
      "settings",
      message("http.advice.credentials"),
    );
  return failure(
    "unreachable",
    code
      ? message("http.network.unreachableFor", { host, code })
      : message("http.network.unreachable", { host }),
  );
}

export function inSeconds(milliseconds: number): Message {
  return message("http.seconds", { seconds: Number((milliseconds / 1000).toFixed(1)) });
}
