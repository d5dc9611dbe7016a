import { z } from "zod";
import type { Message } from "../messages/message";
import { AppError } from "./errors";

/** The `etag` field of whatever can be edited. A reply that has one repeats it as its ETag header. */
export const Etag = z
  .string()
  .describe("Send it as If-Match, and a write is refused if this has changed since");

/** The ETags that a writer was shown. Without any, the write goes through whatever has changed. */
export type IfMatch = readonly string[] | undefined;

/** For a write to more things than a header has room for. */
export const Etags = z
  .array(z.string().max(500))
  .max(10_000)
  .optional()
  .describe("Stands in for If-Match: the etag of each thing that is named");

export const UnseenChange = z.object({
  field: z.string(),
  label: z.string(),
  value: z.unknown().describe("What it is now"),
});
export type UnseenChange = z.infer<typeof UnseenChange>;

/** A write that was based on an older state than the present one. */
export class StaleWrite extends AppError {
  constructor(
    words: Message,
    readonly etag: string,
    readonly changes: UnseenChange[],
  ) {
    super("stale", words);
  }
}
