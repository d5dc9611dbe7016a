import type { Segment } from "@/lib/model/search/search";
import type { Phrase } from "./parse-query";
import { termOf, WORD } from "./words";

interface Match {
  start: number;
  end: number;
  phrase: Phrase;
}

const EXCERPT_LENGTH = 240;
/** How much of the sentence to show before the first match. */
const LEAD_IN = 70;
const WINDOWS_TRIED = 30;

/** The whole text, in pieces that say which of them match. */
export function highlight(text: string, phrases: readonly Phrase[]): Segment[] {
  return cut(text, findMatches(text, phrases), 0, text.length);
}

/** The few lines of a text that hold the most of the phrases, or else its first lines. */
export function excerpt(text: string, phrases: readonly Phrase[]): Segment[] {
  const matches = findMatches(text, phrases);
  const first = bestMatch(matches);
  const fitsFromStart = !first || first.end <= EXCERPT_LENGTH - LEAD_IN || text.length <= EXCERPT_LENGTH;
  const start = fitsFromStart ? 0 : boundaryNear(text, Math.max(0, first.start - LEAD_IN));
  const end = boundaryNear(text, start + EXCERPT_LENGTH);

  const ellipsis = { text: "…", match: false };
  return [
    ...(start > 0 ? [ellipsis] : []),
    ...cut(text, matches, text[start] === " " ? start + 1 : start, end),
    ...(end < text.length ? [ellipsis] : []),
  ];
}

function findMatches(text: string, phrases: readonly Phrase[]): Match[] {
  if (phrases.length === 0) return [];
  const words = [...text.matchAll(WORD)];
  const terms = words.map(([word]) => termOf(word));
  const matches: Match[] = [];
  words.forEach((word, index) => {
    for (const phrase of phrases) {
      const last = words[index + phrase.length - 1];
      if (last && phrase.every((term, offset) => terms[index + offset] === term)) {
        matches.push({ start: word.index, end: last.index + last[0].length, phrase });
      }
    }
  });
  return matches;
}

function bestMatch(matches: Match[]): Match | undefined {
  let best: Match | undefined;
  let most = 0;
  for (const match of matches.slice(0, WINDOWS_TRIED)) {
    const reach = match.start + EXCERPT_LENGTH - LEAD_IN;
    const near = matches.filter(({ start, end }) => start >= match.start && end <= reach);
    const found = Math.max(1, new Set(near.map(({ phrase }) => phrase)).size);
    if (found > most) [best, most] = [match, found];
  }
  return best;
}

/** The next space if one is close, and never the middle of a character. */
function boundaryNear(text: string, position: number): number {
  if (position === 0 || position >= text.length) return Math.min(position, text.length);
  const space = text.slice(position, position + 20).indexOf(" ");
  if (space >= 0) return position + space;
  return /[\udc00-\udfff]/.test(text.charAt(position)) ? position + 1 : position;
}

function cut(text: string, matches: Match[], start: number, end: number): Segment[] {
  const segments: Segment[] = [];
  let position = start;
  const advance = (to: number, match: boolean): void => {
    const piece = text.slice(position, Math.min(to, end));
    if (!piece) return;
    position += piece.length;
    const previous = segments.at(-1);
    if (previous?.match === match) previous.text += piece;
    else segments.push({ text: piece, match });
  };
  for (const match of matches) {
    advance(match.start, false);
    advance(match.end, true);
  }
  advance(end, false);
  return segments;
}
