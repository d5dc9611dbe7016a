import type { ICUArgs, MessageKeys, NestedKeyOf, NestedValueOf } from "use-intl/core";
import type { ENGLISH } from "./en";

type Catalog = typeof ENGLISH;
type Code = MessageKeys<Catalog, NestedKeyOf<Catalog>>;

/** A list is shown with commas between its items. */
export type Parameter = string | number | Message | readonly (string | Message)[];

type ParametersOf<Of extends Code> = ICUArgs<
  NestedValueOf<Catalog, Of> & string,
  { ICUArgument: Parameter; ICUNumberArgument: number; ICUDateArgument: number }
>;

/** Something to tell a person. Its wording is chosen when it is shown, which may be years after it was stored. */
export interface Message {
  code: string;
  params?: Record<string, Parameter>;
}

export function message<Of extends Code>(
  code: Of,
  ...[params]: keyof ParametersOf<Of> extends never ? [] : [ParametersOf<Of>]
): Message {
  return params ? { code, params: params as Message["params"] } : { code };
}

/** Words that are not ours to translate: a source's, a plug-in's, a library's or an earlier release's. */
export function verbatim(text: string): Message {
  return message("verbatim", { text });
}

export function sentences(first: Message, ...more: Message[]): Message {
  return more.reduce((sofar, second) => message("sentences", { first: sofar, second }), first);
}

/** Plain text, such as a plug-in's, is shown as it is. */
export function asMessage(words: Message | string): Message {
  return typeof words === "string" ? verbatim(words) : words;
}
