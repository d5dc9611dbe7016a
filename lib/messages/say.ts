import { createTranslator } from "use-intl/core";
import { ENGLISH } from "./en";
import type { Message, Parameter } from "./message";

type Translate = (code: string, values: Record<string, string | number>) => string;

// Made on first use, because loading a locale would slow the start of every command.
let translate: Translate | undefined;

/** Puts a message into words. Text that is already in words stays as it is. */
export function say(message: Message | string): string {
  if (typeof message === "string") return message;
  // `message` has checked the code and its parameters, where it was written.
  translate ??= createTranslator({
    locale: "en",
    timeZone: "UTC",
    messages: ENGLISH,
  }) as unknown as Translate;
  const values = Object.entries(message.params ?? {}).map(([name, value]) => [name, inWords(value)]);
  return translate(message.code, Object.fromEntries(values));
}

function inWords(value: Parameter): string | number {
  if (typeof value !== "object") return value;
  return "code" in value ? say(value) : value.map(say).join(", ");
}

/** As the last argument of a zod check. It is put into words only if the check fails. */
export function saying(message: Message): { error: () => string } {
  return { error: () => say(message) };
}
