import { z } from "zod";
import { type Message, verbatim } from "./message";
import { say } from "./say";

const Coded: z.ZodType<Message> = z.strictObject({
  code: z.string(),
  get params() {
    const words = z.union([z.string(), Coded]);
    return z.record(z.string(), z.union([words, z.number(), z.array(words)])).optional();
  },
});

/** A message inside a JSON column, where format 1 had English text. */
export const StoredMessage: z.ZodType<Message> = z.union([Coded, z.string().transform(verbatim)]);

/** For a text column. Equal messages give equal text, so a query may group by it. */
export function toStored({ code, params }: Message): string {
  return JSON.stringify({ code, params });
}

/** Reads a text column. Format 1 stored English there, which shows as it is. */
export function fromStored(text: string): Message {
  try {
    return text.startsWith('{"code":') ? Coded.parse(JSON.parse(text)) : verbatim(text);
  } catch {
    return verbatim(text);
  }
}

export function sayStored(text: string): string;
export function sayStored(text: string | null): string | null;
export function sayStored(text: string | null): string | null {
  return text && say(fromStored(text));
}
