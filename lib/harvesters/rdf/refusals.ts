import { type Message, message } from "../../messages/message";
import { messageOf, SourceError } from "../../model/errors";
import { truncate } from "../../model/text/clean-text";

export function pastLimit(words: Message): SourceError {
  return new SourceError("too-large", words, { remedy: "source" });
}

export function syntaxError(syntax: string, cause: unknown): SourceError {
  if (cause instanceof SourceError) return cause;
  const fault = truncate(messageOf(cause), 300).replace(/\.$/, "");
  return new SourceError("not-rdf", message("harvesters.rdf.syntaxError", { syntax, fault }), {
    remedy: "source",
    cause,
  });
}
