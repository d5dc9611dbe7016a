import { SourceError } from "../../model/errors";

export function hasCode(error: unknown, ...codes: string[]): error is SourceError {
  return error instanceof SourceError && codes.includes(error.code);
}

/** Whether a failure leaves the rest of the source worth reading. A closed door or a cancelled job does not. */
export function isLocalFailure(error: unknown): error is SourceError {
  return error instanceof SourceError && ![401, 403, 429].includes(error.status ?? 0);
}

export function unexpectedReply(expected: string): SourceError {
  const message = `The source's reply is not ${expected}. Check the URL and the protocol.`;
  return new SourceError("unexpected-reply", message, { remedy: "settings" });
}

/** One sentence for the parts of a source that could not be read, each given as "name: why". */
export function describeGaps(kind: string, gaps: string[]): string {
  const others = gaps.length > 1 ? ` Nor could ${gaps.length - 1} more.` : "";
  return `Could not read the ${kind} ${gaps[0]}${others}`;
}
