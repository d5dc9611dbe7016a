import { z } from "zod";

/** Reads a column that holds JSON. Null stays null. */
export function parseJsonColumn<Value>(schema: z.ZodType<Value>, text: string): Value;
export function parseJsonColumn<Value>(schema: z.ZodType<Value>, text: string | null): Value | null;
export function parseJsonColumn<Value>(schema: z.ZodType<Value>, text: string | null): Value | null {
  if (text === null) return null;
  const parsed = schema.safeParse(JSON.parse(text));
  if (parsed.success) return parsed.data;
  // Not zod's own error, which would be taken for the caller's bad input.
  throw new Error(`A stored value does not have its expected shape.\n${z.prettifyError(parsed.error)}`);
}

/** Compiled, since the text index may answer with a million. */
const Keys = z.compile(z.array(z.number()));

/** Reads a list of dataset keys. */
export function parseKeys(text: string | null | undefined): number[] {
  return parseJsonColumn(Keys, text ?? "[]");
}
