import { decodeHTMLStrict } from "entities";
import { maxPieceLength, pieceTooLarge } from "@/lib/http/limits";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { escapeXml } from "./element";

const MAX_STRAY_AMPERSANDS = 100_000;
const PART_LENGTH = 2 ** 15;

// eslint-disable-next-line no-control-regex
const ILLEGAL_CHARACTER = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
const DOUBTFUL_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos);)(?:#(\d{1,10}|x[\da-fA-F]{1,8});|(\w{1,32};))?/;
// An ampersand inside CDATA or a comment is plain text, so those are matched in order to be passed over.
const VERBATIM = /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)/;
const VERBATIM_SECTIONS = new RegExp(VERBATIM, "g");
const AMPERSAND_IN_MARKUP = new RegExp(`${VERBATIM.source}|${DOUBTFUL_AMPERSAND.source}`, "g");

/**
 * Mends what authors paste into abstracts, which would otherwise cost a whole page: control characters,
 * bare ampersands and HTML's entities. A document's own entities stay as text and are never expanded.
 */
export function repairCharacters(xml: string): string {
  const legal = xml.replace(ILLEGAL_CHARACTER, " ");
  if (!DOUBTFUL_AMPERSAND.test(legal)) return legal;

  let repaired = "";
  let from = 0;
  let strays = 0;
  for (const { 0: match, 1: codePoint, 2: entity, index } of legal.matchAll(AMPERSAND_IN_MARKUP)) {
    if (match.startsWith("<") || (codePoint && isLegal(Number(codePoint.replace("x", "0x"))))) continue;
    if (++strays > MAX_STRAY_AMPERSANDS) {
      const words = message("xml.strayAmpersands", { limit: MAX_STRAY_AMPERSANDS });
      throw new SourceError("malformed-xml", words, { remedy: "source" });
    }
    repaired +=
      legal.slice(from, index) + (codePoint ? " " : escapeXml(entity ? decodeHTMLStrict(match) : match));
    from = index + match.length;
  }
  return repaired + legal.slice(from);
}

/** Cuts a text anew, into parts that end just before a tag and so can be repaired one by one. */
export async function* inWholeMarkup(parts: AsyncIterable<string>): AsyncGenerator<string> {
  let held = "";
  let wanted = PART_LENGTH;
  let hasBegun = false;
  for await (const part of parts) {
    if ((held += part).length > maxPieceLength()) throw pieceTooLarge();
    if (held.length < wanted) continue;
    // What is no XML at all may never come to a tag, and the parser refuses it by its start.
    const end = hasBegun || /^\s*</.test(held) ? endOfWholeMarkup(held) : held.length;
    if (/\S/.test(held.slice(0, end))) {
      hasBegun = true;
      yield held.slice(0, end);
      held = held.slice(end);
    }
    // Doubling keeps a very long text from being searched over and over.
    wanted = Math.max(PART_LENGTH, held.length * 2);
  }
  yield held;
}

function endOfWholeMarkup(text: string): number {
  const end = Math.max(text.lastIndexOf("<"), 0);
  for (const { 0: section, index } of text.matchAll(VERBATIM_SECTIONS))
    if (index + section.length > end) return Math.min(index, end);
  return end;
}

function isLegal(code: number): boolean {
  if (code < 0x20) return code === 0x9 || code === 0xa || code === 0xd;
  return code < 0xd800 || (code >= 0xe000 && code <= 0xfffd) || (code >= 0x10000 && code <= 0x10ffff);
}
