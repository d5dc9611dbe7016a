import { decodeHTML } from "entities";
import { LONGEST_TEXT } from "./words";

const HIDDEN_ELEMENT = /<(script|style)\b[^<>]*>[^]*?(?:<\/\1\s*>|$)|<!--[^]*?(?:-->|$)/gi;
const INLINE_TAG = /<\/?(?:a|b|i|u|em|strong|span|sub|sup|font)(?:\s[^<>]*)?>/gi;
const TAG = /<\/?[a-z][a-z\d]*(?::[a-z]+)?(?:\s[^<>]*)?\/?>/gi;
const MARKDOWN_LINK = /!?\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g;

/**
 * The words of a description, without its tags and link targets. It runs for every harvested record,
 * where a parser would cost more than all the rest. The result is only ever indexed or shown as text.
 */
export function withoutMarkup(description: string): string {
  let text = description.slice(0, LONGEST_TEXT);
  if (text.includes("<")) text = text.replace(HIDDEN_ELEMENT, " ").replace(INLINE_TAG, "").replace(TAG, " ");
  if (text.includes("](")) text = text.replace(MARKDOWN_LINK, "$1");
  return text.includes("&") ? decodeHTML(text) : text;
}

/** A description as one line of running text. */
export function plainText(description: string): string {
  return withoutMarkup(description)
    .replace(/^#{1,6} (.*[\p{L}\p{N}])$/gmu, "$1:")
    .replace(/^[ \t]*(?:#{1,6} |[-*+>] |[-=|][-=|: ]{2,}$)/gm, "")
    .replace(/\*\*|__|`/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
