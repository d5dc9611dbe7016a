import { type Message, message, sentences } from "../../messages/message";
import { SourceError } from "../../model/errors";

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

/** A part of a source that could not be read. */
export interface Gap {
  path: string;
  cause: Message;
}

/** The first gap, and how many more there are. */
export function describeGaps(kind: "folder" | "document", first: Gap, count: number): Message {
  const words = message(`harvesters.gaps.${kind}`, { path: first.path, cause: first.cause });
  return count > 1 ? sentences(words, message("harvesters.gaps.more", { count: count - 1 })) : words;
}
