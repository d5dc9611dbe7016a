import { asMessage, type Message, sentences, verbatim } from "../messages/message";
import { say } from "../messages/say";

export type AppErrorKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "stale"
  | "gone"
  | "too_large"
  | "rate_limited"
  | "unavailable";

export interface FieldProblem {
  field: string;
  message: string;
}

/** A plug-in brings its own copy of these classes, so their instances are recognised by name. */
abstract class NamedError extends Error {
  static readonly errorName: string = "Error";
  /** What to store or show. `message` is the same in English, for logs. */
  readonly words: Message;

  constructor(words: Message | string, options?: ErrorOptions) {
    super(say(words), options);
    this.words = asMessage(words);
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    if (!Object.hasOwn(this, "errorName")) return super[Symbol.hasInstance](value);
    return value instanceof Error && value.name === this.errorName;
  }
}

/** A refusal whose message is one sentence, fit to show to whoever asked. */
export class AppError extends NamedError {
  static override readonly errorName = "AppError";
  override readonly name = AppError.errorName;

  constructor(
    readonly kind: AppErrorKind,
    message: Message,
    readonly fields: FieldProblem[] = [],
  ) {
    super(message);
  }
}

/** Who can mend a problem: the publisher, in the settings; time; or the source's owner, in the data. */
export const REMEDIES = ["settings", "retry", "source"] as const;
export type Remedy = (typeof REMEDIES)[number];

export interface SourceErrorDetails {
  /** Defaults to "retry". */
  remedy?: Remedy;
  /** The HTTP status, where one was the cause. */
  status?: number;
  /** Follows the message, for whoever manages the repository. */
  advice?: Message;
  cause?: unknown;
}

/** A remote server, or the way to it, let us down. `code` is a stable slug such as "timeout". */
export class SourceError extends NamedError {
  static override readonly errorName = "SourceError";
  override readonly name = SourceError.errorName;
  readonly remedy: Remedy;
  readonly status: number | undefined;
  /** What happened, without the advice. */
  readonly fact: Message;

  constructor(
    readonly code: string,
    message: Message | string,
    details: SourceErrorDetails = {},
  ) {
    const fact = asMessage(message);
    super(details.advice ? sentences(fact, details.advice) : message, { cause: details.cause });
    this.fact = fact;
    this.remedy = details.remedy ?? "retry";
    this.status = details.status;
  }
}

/** One record cannot be imported. Records that share a message are reported as one group. */
export class RecordError extends NamedError {
  static override readonly errorName = "RecordError";
  override readonly name = RecordError.errorName;

  constructor(
    message: Message | string,
    readonly field?: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Any error as a message that can be stored. */
export function wordsOf(error: unknown): Message {
  return (error instanceof Error && (error as Partial<NamedError>).words) || verbatim(messageOf(error));
}

export function invalidField(field: string, message: Message): AppError {
  return new AppError("invalid", message, [{ field, message: say(message) }]);
}

export function takenField(field: string, message: Message): AppError {
  return new AppError("conflict", message, [{ field, message: say(message) }]);
}
