import { element, xmlText } from "../../xml";

export type Attributes = Record<string, string | undefined>;

/** Nothing where there is no text. */
export const leaf = (name: string, text: string | number | undefined, attributes?: Attributes): string =>
  text === undefined ? "" : element(name, xmlText(String(text)), attributes);

export function group(name: string, children: string[], attributes?: Attributes): string {
  const content = children.join("");
  return content && element(name, content, attributes);
}

const NOT_IN_A_PART = /[\s\p{Cc}<>"{}|^`\\[\]#]|%(?![\da-f]{2})/giu;
/** Brackets belong only in a host, and a `#` only before the fragment. */
const PARTS = /^(\w+:\/\/\[[\da-f:.]+\])?([^#]*)(?:#(.*))?$/is;

/** One bad address would make the whole record invalid. Sources write them with spaces, brackets and stray signs. */
export function anyUri(url: string | undefined): string | undefined {
  if (!url || !URL.canParse(url)) return undefined;
  const [, host = "", rest = "", fragment] = PARTS.exec(url) ?? [];
  const escaped = (part: string): string => part.replace(NOT_IN_A_PART, encodeURIComponent);
  return host + escaped(rest) + (fragment === undefined ? "" : `#${escaped(fragment)}`);
}
