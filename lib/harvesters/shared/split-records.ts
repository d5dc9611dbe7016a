import { maxPieceLength, pieceTooLarge } from "../../http/limits";
import { InvalidJson, MAX_JSON_DEPTH, parseJson, tooDeep } from "../../http/parse-json";
import { message } from "../../messages/message";

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

const [NEWLINE, SPACE, COLON] = [0x0a, 0x20, 0x3a];
const JSON_SPACES = [SPACE, NEWLINE, 0x0d, 0x09];

/** Room for a full IRI. */
const LONGEST_NAME = 100;

/** Stands in the outline for each run of records that was cut out, so that millions of them leave it small. */
export const CUT_OUT = 0;
const CUT_OUT_BYTES = Buffer.from(String(CUT_OUT));

export interface CutRecord {
  bytes: Uint8Array;
  /** The line of the document on which it begins. */
  line: number;
  /** The name of its list. A bare list has none. */
  list: string;
}

/**
 * Cuts the objects of a JSON document's long lists, or of a bare list, out of its bytes as they arrive.
 * It only matches brackets. `JSON.parse` reads each record and, at the end, the outline that is left,
 * so every byte is still checked and memory never holds more than a record.
 */
export class RecordSplitter {
  readonly #outline = new Piece();
  readonly #record = new Piece();
  #depth = 0;
  #listDepth = -1;
  #inRecord = false;
  #inString = false;
  #escaped = false;
  /** The start of the last string in the outline. */
  #name = "";
  #line = 1;
  #list = "";

  /** By default it cuts a data.json's datasets. The root's members are at depth 1. */
  constructor(private readonly isLongList = (name: string, _depth: number): boolean => name === "dataset") {}

  get isInList(): boolean {
    return this.#listDepth >= 0;
  }

  /** Returns the records that end in this chunk. */
  write(chunk: Uint8Array): CutRecord[] {
    const records: CutRecord[] = [];
    let from = 0;

    for (let at = this.#inString ? this.#passString(chunk, 0) + 1 : 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === QUOTE) {
        this.#name = "";
        at = this.#passString(chunk, at + 1);
      } else if (byte === COMMA) this.#name = "";
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        if (byte === OPEN_OBJECT && this.#depth === this.#listDepth) {
          const gap = chunk.subarray(from, at);
          if (records.length === 0 || !isOneComma(gap))
            this.#outline.add(Buffer.concat([gap, CUT_OUT_BYTES]));
          this.#line += countLines(gap);
          [this.#inRecord, from] = [true, at];
        } else if (
          byte === OPEN_LIST &&
          this.#listDepth < 0 &&
          (this.#depth === 0 || this.isLongList(this.#name, this.#depth))
        ) {
          this.#listDepth = this.#depth + 1;
          this.#list = this.#name;
        }
        if (++this.#depth > MAX_JSON_DEPTH) throw tooDeep();
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        if (--this.#depth < this.#listDepth) this.#listDepth = -1;
        else if (this.#inRecord && this.#depth === this.#listDepth) {
          const bytes = this.#record.add(chunk.subarray(from, at + 1)).take();
          records.push({ bytes, line: this.#line, list: this.#list });
          this.#line += countLines(bytes);
          [this.#inRecord, from] = [false, at + 1];
        }
      }
    }

    (this.#inRecord ? this.#record : this.#outline).add(Buffer.from(chunk.subarray(from)));
    if (!this.#inRecord) this.#line += countLines(chunk.subarray(from));
    return records;
  }

  /** The document without its records. */
  end(): Uint8Array {
    return this.#outline.take();
  }

  /** Returns where the string ends, which may be past the chunk. */
  #passString(chunk: Uint8Array, start: number): number {
    let at = start + Number(this.#escaped);
    while (at < chunk.length) {
      const byte = chunk[at];
      if (byte === QUOTE && endsString(chunk, at)) break;
      at += byte === BACKSLASH ? 2 : 1;
    }
    this.#inString = at >= chunk.length;
    this.#escaped = at > chunk.length;
    if (!this.#inRecord && this.#name.length <= LONGEST_NAME) {
      this.#name += String.fromCharCode(...chunk.subarray(start, Math.min(at, start + LONGEST_NAME + 1)));
    }
    return at;
  }
}

/** A quote that no string could end on is a stray. Taking it for an end would misread every later record. */
function endsString(chunk: Uint8Array, quote: number): boolean {
  let at = quote + 1;
  while ((chunk[at] ?? COMMA) <= SPACE) at++;
  const next = chunk[at] ?? COMMA;
  return next === COMMA || next === COLON || next === CLOSE_OBJECT || next === CLOSE_LIST;
}

function isOneComma(gap: Uint8Array): boolean {
  const comma = gap.indexOf(COMMA);
  return comma >= 0 && gap.every((byte, at) => at === comma || JSON_SPACES.includes(byte));
}

function countLines(bytes: Uint8Array): number {
  let lines = 0;
  for (let at = bytes.indexOf(NEWLINE); at !== -1; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
}

/** Bytes that arrive in parts, up to a limit. */
class Piece {
  #parts: Uint8Array[] = [];
  #size = 0;

  add(part: Uint8Array): this {
    this.#parts.push(part);
    if ((this.#size += part.length) > maxPieceLength()) throw pieceTooLarge();
    // Millions of tiny parts would weigh far more than their bytes.
    if (this.#parts.length > 4096) this.#parts = [Buffer.concat(this.#parts)];
    return this;
  }

  take(): Uint8Array {
    const [only, another] = this.#parts;
    const whole = only && !another ? only : Buffer.concat(this.#parts);
    [this.#parts, this.#size] = [[], 0];
    return whole;
  }
}

/** With the records cut out, its lines are not the document's. */
export function parseOutline(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    if (!(error instanceof InvalidJson)) throw error;
    throw new InvalidJson(
      message("harvesters.outsideTheDatasets", { fault: error.fault }),
      undefined,
      undefined,
    );
  }
}
