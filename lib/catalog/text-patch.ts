import { diffArrays } from "diff";
import { z } from "zod";
import { parseJsonColumn } from "@/lib/db/json-column";

/** In order: a number copies that many characters, a negative one passes over them, and a text is put in. */
const Patch = z.compile(z.array(z.union([z.number(), z.string()])));

const MOST_EDITS = 300;

/** JSON and XML both fall into their values at these. */
const tokensOf = (text: string): string[] => text.match(/["<>][^"<>]*|[^"<>]+/g) ?? [];

type Steps = z.infer<typeof Patch>;

/** What turns one text into the other, unless they differ in too many places. */
export function makePatch(from: string, to: string): string | undefined {
  const [was, is] = [tokensOf(from), tokensOf(to)];
  const steps = replacements(was, is) ?? edits(was, is);
  return steps && JSON.stringify(steps);
}

const MOST_REPLACEMENTS = 20;

/** Mostly a few values have changed where they stand, and no search is needed. */
function replacements(was: string[], is: string[]): Steps | undefined {
  if (was.length !== is.length) return undefined;
  const steps: Steps = [];
  let [copied, replaced] = [0, 0];
  for (const [index, token] of was.entries()) {
    if (token === is[index]) copied += token.length;
    else if (++replaced > MOST_REPLACEMENTS) return undefined;
    else {
      steps.push(copied, -token.length, is[index] ?? "");
      copied = 0;
    }
  }
  return [...steps, copied];
}

function edits(was: string[], is: string[]): Steps | undefined {
  return diffArrays(was, is, { maxEditLength: MOST_EDITS })?.map(({ value, added, removed }) => {
    if (added) return value.join("");
    const length = value.reduce((sum, token) => sum + token.length, 0);
    return removed ? -length : length;
  });
}

export function applyPatch(from: string, patch: string): string {
  let [text, place] = ["", 0];
  for (const step of parseJsonColumn(Patch, patch)) {
    if (typeof step === "string") text += step;
    else {
      if (step > 0) text += from.slice(place, place + step);
      place += Math.abs(step);
    }
  }
  return text;
}
