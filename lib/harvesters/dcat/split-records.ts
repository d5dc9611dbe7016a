import { MAX_JSON_DEPTH } from "../../http/parse-json";
import { SourceError } from "../../model/errors";

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

const LIST_NAME = "dataset";
const MAX_PIECE_MB = 32;

/** Stands in the outline for each record that was cut out. */
export const CUT_OUT = 0;
const CUT_OUT_BYTES = Buffer.from(String(CUT_OUT));

/**
 * Cuts the objects of a data.json's `dataset` lists, or of a bare list, out of its bytes as they arrive.
 * It only matches brackets. `JSON.parse` reads each record and, at the end, the outline that is left,
 * so every byte is still checked and memory never holds more than a record.
 */
export class RecordSplitter {
  readonly #outline = new Piece("what surrounds the datasets");
  readonly #record = new Piece("one dataset");
  #depth = 0;
  #listDepth = -1;
  #inRecord = false;
  #inString = false;
  #escaped = false;
  /** The start of the last string in the outline. */
  #name = "";

  /** Returns the records that end in this chunk. */
  write(chunk: Uint8Array): Uint8Array[] {
    const records: Uint8Array[] = [];
    let from = 0;

    for (let at = this.#inString ? this.#passString(chunk, 0) + 1 : 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === QUOTE) {
        this.#name = "";
        at = this.#passString(chunk, at + 1);
      } else if (byte === COMMA) this.#name = "";
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        if (byte === OPEN_OBJECT && this.#depth === this.#listDepth) {
          this.#outline.add(Buffer.concat([chunk.subarray(from, at), CUT_OUT_BYTES]));
          [this.#inRecord, from] = [true, at];
        } else if (
          byte === OPEN_LIST &&
          this.#listDepth < 0 &&
          (this.#depth === 0 || this.#name === LIST_NAME)
        ) {
          this.#listDepth = this.#depth + 1;
        }
        if (++this.#depth > MAX_JSON_DEPTH) {
          throw refusal("too-deep", `is nested deeper than the limit of ${MAX_JSON_DEPTH} levels`);
        }
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        if (--this.#depth < this.#listDepth) this.#listDepth = -1;
        else if (this.#inRecord && this.#depth === this.#listDepth) {
          records.push(this.#record.add(chunk.subarray(from, at + 1)).take());
          [this.#inRecord, from] = [false, at + 1];
        }
      }
    }

    (this.#inRecord ? this.#record : this.#outline).add(Buffer.from(chunk.subarray(from)));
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
      if (byte === QUOTE) break;
      at += byte === BACKSLASH ? 2 : 1;
    }
    this.#inString = at >= chunk.length;
    this.#escaped = at > chunk.length;
    if (!this.#inRecord && this.#name.length <= LIST_NAME.length) {
      this.#name += String.fromCharCode(...chunk.subarray(start, Math.min(at, start + LIST_NAME.length + 1)));
    }
    return at;
  }
}

/** Bytes that arrive in parts, up to a limit. */
class Piece {
  #parts: Uint8Array[] = [];
  #size = 0;

  constructor(private readonly what: string) {}

  add(part: Uint8Array): this {
    this.#parts.push(part);
    if ((this.#size += part.length) > MAX_PIECE_MB * 2 ** 20) {
      throw refusal("too-large", `takes more than the limit of ${MAX_PIECE_MB} MB for ${this.what}`);
    }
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

function refusal(code: string, problem: string): SourceError {
  return new SourceError(code, `The source's JSON ${problem}.`, { remedy: "source" });
}
