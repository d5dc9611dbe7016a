import { cleanText } from "./clean-text";

const BEFORE = 100;
const AFTER = 200;

/** A piece of a source's text on one line: its start, or what surrounds a fault. */
export function excerptOf(text: string, fault?: number): string | undefined {
  const [start, end] =
    fault === undefined ? [0, BEFORE + AFTER] : [Math.max(0, fault - BEFORE), fault + BEFORE];
  const piece = cleanText(text.slice(start, end).replace(/\s+/g, " "));
  return piece && `${start > 0 ? "…" : ""}${piece}${end < text.length ? "…" : ""}`;
}

/** Counted from 1. */
export function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < position; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
