import { escapeUTF8 } from "entities";
import { cleanText } from "@/lib/model/text/clean-text";

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** One character that XML forbids would cost a client the whole page, so none gets through. */
export function xmlText(text: string): string {
  // A parser would read a bare carriage return as a line feed.
  return escapeUTF8(cleanText(text) ?? "").replaceAll("\r", "&#13;");
}

/** `content` is markup. Attributes are text, and undefined ones are left out. */
export function element(
  name: string,
  content: string,
  attributes: Record<string, string | number | undefined> = {},
): string {
  let start = name;
  for (const key in attributes) {
    if (attributes[key] !== undefined) start += ` ${key}="${xmlText(String(attributes[key]))}"`;
  }
  return content ? `<${start}>${content}</${name}>` : `<${start}/>`;
}
