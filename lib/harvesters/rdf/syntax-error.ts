import { truncate } from "../../model/clean-text";
import { messageOf, SourceError } from "../../model/errors";

export function syntaxError(syntax: string, cause: unknown): SourceError {
  const why = truncate(messageOf(cause), 300).replace(/\.$/, "");
  return new SourceError("not-rdf", `The source's ${syntax} has a syntax error: ${why}.`, {
    remedy: "source",
    cause,
  });
}
