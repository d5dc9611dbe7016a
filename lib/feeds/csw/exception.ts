import type { Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";

type Code =
  | "InvalidParameterValue"
  | "MissingParameterValue"
  | "NoApplicableCode"
  | "OperationNotSupported"
  | "VersionNegotiationFailed";

/** Goes out as an `ows:ExceptionReport`. */
export class CswException extends Error {
  constructor(
    readonly code: Code,
    /** The parameter that is at fault. */
    readonly locator: string,
    words: Message,
  ) {
    super(say(words));
  }
}

export const invalid = (locator: string, words: Message): CswException =>
  new CswException("InvalidParameterValue", locator, words);

export const badConstraint = (words: Message): CswException => invalid("constraint", words);
