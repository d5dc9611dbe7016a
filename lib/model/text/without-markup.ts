import { Parser } from "htmlparser2";

/** Only HTML's own tags show that a text is markup. "Ask <the owner>" is not. */
const HTML_TAG = /<\/?(?:a|b|br|div|em|font|h[1-6]|i|img|li|ol|p|span|strong|table|u|ul)(?:\s[^<>]*)?\/?>/i;
const BLOCK = /^(?:br|div|h[1-6]|li|p|tr)$/;
const UNSEEN = /^(?:script|style)$/;

/** For a field that is plain text, where a source has pasted HTML. Paragraphs stay, and a link keeps its address. */
export function withoutMarkup(html: string): string {
  if (!html.includes("<") || !HTML_TAG.test(html)) return html;
  let text = "";
  let isUnseen = false;
  let link: { href: string; start: number } | undefined;
  new Parser({
    onopentag(name, { href = "" }) {
      isUnseen ||= UNSEEN.test(name);
      if (BLOCK.test(name)) text += "\n";
      if (name === "a" && /^https?:/i.test(href)) link = { href, start: text.length };
    },
    ontext: (words) => (text += isUnseen ? "" : words),
    onclosetag(name) {
      if (UNSEEN.test(name)) isUnseen = false;
      if (BLOCK.test(name)) text += "\n";
      if (name !== "a" || !link) return;
      const label = text.slice(link.start).trim();
      if (label !== link.href) text += label ? ` (${link.href})` : link.href;
      link = undefined;
    },
  }).end(html);
  return text
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .join("\n");
}
