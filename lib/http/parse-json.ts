import { message, type Message } from "../messages/message";
import { messageOf, SourceError } from "../model/errors";
import { excerptOf, lineAt } from "../model/text/excerpt";
import { pastSetting, scaledLimit } from "./limits";

export const MAX_JSON_DEPTH = 200;
/** Parsed, a tiny value takes up to 30 times its text, so size alone does not bound memory. */
const MAX_JSON_VALUES = 1_000_000;
const MAX_JSON_OBJECTS = 500_000;

const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/gs;
const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

export class InvalidJson extends SourceError {
  constructor(
    /** The same words for every such fault, wherever it is. */
    readonly fault: string | Message,
    readonly line: number | undefined,
    readonly excerpt: string | undefined,
  ) {
    const where = { fault, line: line ?? 0 };
    const words = excerpt
      ? message("http.json.invalidNear", { ...where, excerpt })
      : message("http.json.invalid", where);
    super("not-json", words, { remedy: "source" });
  }
}

/** Parses a source's JSON within the limits, or says what was sent instead. */
export function parseJson(text: string): unknown {
  const first = /\S/.exec(text)?.[0];
  if (first === undefined) throw new SourceError("not-json", message("http.json.empty"));
  if (first === "<") {
    const isPage = /<(?:!doctype html|html|head|body)\b/i.test(text.slice(0, 2000));
    throw new SourceError("not-json", message(isPage ? "http.json.webPage" : "http.json.xml"), {
      remedy: "settings",
    });
  }

  checkLimits(text);
  try {
    return JSON.parse(text);
  } catch {
    return parseAllowingNaN(text);
  }
}

/** Python writes a raster's no-data value as a bare NaN, and many catalogs are made with Python. */
function parseAllowingNaN(text: string): unknown {
  const mended = text.replace(STRING_OR_NAN, (token) => (token.startsWith('"') ? token : "null"));
  try {
    return JSON.parse(mended);
  } catch (cause) {
    throw syntaxError(mended, messageOf(cause));
  }
}

/** V8 gives a fault's position, or else ten characters on each side of it. */
function syntaxError(text: string, said: string): SourceError {
  const [, fault = said, offset, quoted] =
    /^(.*?)(?:(?: in JSON)? at position (\d+)|, (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$)/s.exec(
      said,
    ) ?? [];
  const found = quoted === undefined ? -1 : text.indexOf(quoted);
  const position = offset ? Number(offset) : found > 0 ? found + 10 : found;
  if (position >= text.trimEnd().length || said.includes("end of JSON input"))
    return new SourceError("cut-short", message("http.json.cutShort"));
  return position < 0
    ? new InvalidJson(fault, undefined, undefined)
    : new InvalidJson(fault, lineAt(text, position), excerptOf(text, position));
}

function checkLimits(text: string): void {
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
      if (++depth > MAX_JSON_DEPTH) throw tooDeep();
    }
  }
  const limits = { values: scaledLimit(MAX_JSON_VALUES), objects: scaledLimit(MAX_JSON_OBJECTS) };
  if (values > limits.values || objects > limits.objects)
    throw pastSetting(message("http.json.tooManyValues", limits));
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

export function tooDeep(): SourceError {
  return new SourceError("too-deep", message("http.json.tooDeep", { limit: MAX_JSON_DEPTH }), {
    remedy: "source",
  });
}
