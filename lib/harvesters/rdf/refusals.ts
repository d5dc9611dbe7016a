import { truncate } from "../../model/clean-text";
import { messageOf, SourceError } from "../../model/errors";

export const MAX_DEPTH = 200;

export function pastLimit(problem: string): SourceError {
  return new SourceError("too-large", `The source's RDF ${problem}.`, { remedy: "source" });
}

export function syntaxError(syntax: string, cause: unknown): SourceError {
  if (cause instanceof SourceError) return cause;
  const why = truncate(messageOf(cause), 300).replace(/\.$/, "");
  return new SourceError("not-rdf", `The source's ${syntax} has a syntax error: ${why}.`, {
    remedy: "source",
    cause,
  });
}
