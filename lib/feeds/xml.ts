import { cleanText } from "@/lib/model/clean-text";

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

const ESCAPES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\r": "&#13;",
};

/** One character that XML forbids would cost a client the whole page, so none gets through. */
export function xmlText(text: string): string {
  return (cleanText(text) ?? "").replace(/[&<>"\r]/g, (character) => ESCAPES[character] ?? "");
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
