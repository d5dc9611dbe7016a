import { messageOf, SourceError } from "../model/errors";

export const MAX_JSON_DEPTH = 200;
/** Parsed, a tiny value takes up to 30 times its text, so size alone does not bound memory. */
const MAX_JSON_VALUES = 1_000_000;
const MAX_JSON_OBJECTS = 500_000;

const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/gs;
const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** Parses a source's JSON within the limits, or says what was sent instead. */
export function parseJson(text: string): unknown {
  const first = /\S/.exec(text)?.[0];
  if (first === undefined)
    throw new SourceError("not-json", "The source sent an empty reply instead of JSON.");
  if (first === "<") {
    const sent = /<(?:!doctype html|html|head|body)\b/i.test(text.slice(0, 2000)) ? "a web page" : "XML";
    const message = `The source sent ${sent} instead of JSON. It may be down or want a login, or the URL may be wrong.`;
    throw new SourceError("not-json", message, { remedy: "settings" });
  }

  const unclosed = checkLimits(text);
  try {
    return parseAllowingNaN(text);
  } catch (cause) {
    if (unclosed > 0)
      throw new SourceError("cut-short", "The source's JSON stops before its end.", { cause });
    const detail = messageOf(cause)
      .replace(/ is not valid JSON$| in JSON/, "")
      .replace(/\s+/g, " ");
    const message = `The source's reply is not valid JSON (${detail}).`;
    throw new SourceError("not-json", message, { remedy: "source", cause });
  }
}

/** Python writes a raster's no-data value as a bare NaN, and many catalogs are made with Python. */
function parseAllowingNaN(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(text.replace(STRING_OR_NAN, (token) => (token.startsWith('"') ? token : "null")));
  }
}

/** Returns how many brackets are still open at the end. */
function checkLimits(text: string): number {
  let depth = 0;
  let values = 0;
  let objects = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COMMA) values++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      values++;
      if (code === OPEN_OBJECT) objects++;
      if (++depth > MAX_JSON_DEPTH) {
        throw refusal("too-deep", `is nested deeper than the limit of ${MAX_JSON_DEPTH} levels`);
      }
    }
  }
  if (values > MAX_JSON_VALUES || objects > MAX_JSON_OBJECTS) {
    const limit = `${MAX_JSON_VALUES} values or ${MAX_JSON_OBJECTS} objects`;
    throw refusal("too-large", `holds more than the limit of ${limit} in one reply`);
  }
  return depth;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function refusal(code: string, problem: string): SourceError {
  return new SourceError(code, `The source's JSON ${problem}.`, { remedy: "source" });
}
