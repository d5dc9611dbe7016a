import type { HttpClient } from "../../http/types";
import { type Message, message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Gap } from "../harvester";

export function hasCode(error: unknown, ...codes: string[]): error is SourceError {
  return error instanceof SourceError && codes.includes(error.code);
}

/** Whether a failure leaves the rest of the source worth reading. A closed door or a cancelled job does not. */
export function isLocalFailure(error: unknown): error is SourceError {
  return error instanceof SourceError && ![401, 403, 429].includes(error.status ?? 0);
}

export function unexpectedReply(fact: Message): SourceError {
  return new SourceError("unexpected-reply", fact, {
    remedy: "settings",
    advice: message("harvesters.checkProtocol"),
  });
}

/** What some servers answer for one locked file, and others to every request once they have had enough. */
const CLOSED = [401, 403];

/** Gives back the failure of one part of a source, and throws one that concerns all of it. */
export async function localFailure(
  error: unknown,
  { http, url }: { http: HttpClient; url: string },
): Promise<SourceError> {
  if (isLocalFailure(error)) return error;
  if (!(error instanceof SourceError) || !CLOSED.includes(error.status ?? 0)) throw error;
  const root = await http.stream(url, { retries: 0 }).catch(() => Promise.reject(error));
  root.cancel();
  return error;
}

/** `describe` puts the part's name to the cause. */
export function gapOf(part: string, error: SourceError, describe: (cause: Message) => Message): Gap {
  // The repository's own address is right, so the usual advice to check it would be wrong.
  const isLocked = ["unauthorized", "forbidden"].includes(error.code);
  const remedy = isLocked ? "settings" : error.remedy === "retry" ? "retry" : "source";
  return { part, reason: describe(error.fact), remedy };
}
