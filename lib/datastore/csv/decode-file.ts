import { createReadStream, createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { message } from "@/lib/messages/message";
import { LIKELY_ENCODINGS } from "@/lib/model/table/csv-options";
import { ImportError, shortened } from "../import-error";

const CHUNK_BYTES = 256 * 1024;

export function encodingNamed(label: string): string {
  const encoding = normalizeEncoding(label);
  if (encoding && encoding !== "replacement") return encoding;
  throw new ImportError(
    "encoding",
    message("datastore.problem.unknownEncoding", { label: shortened(label) }),
  );
}

/** A file's text, piece by piece. Bytes that the encoding does not allow are refused, never replaced. */
export async function* decodeFile(file: string, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const stream = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  try {
    for await (const chunk of stream) yield decoder.decode(chunk as Buffer, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw error instanceof TypeError ? await undecodable(file, encoding, stream.bytesRead) : error;
  }
}

export async function transcodeFile(
  file: string,
  encoding: string,
  target: string,
  signal: AbortSignal,
): Promise<void> {
  await pipeline(decodeFile(file, encoding), createWriteStream(target, { highWaterMark: 4 * CHUNK_BYTES }), {
    signal,
  });
}

/** The refusal for a file that has bad bytes somewhere `within` its first ones. */
export async function undecodable(file: string, encoding: string, within: number): Promise<ImportError> {
  const name = encoding.toUpperCase();
  const found = encoding.startsWith("utf-16") ? undefined : await findBadLine(file, encoding, within);
  if (!found)
    return new ImportError("encoding", message("datastore.problem.undecodable", { encoding: name }));

  const readings = LIKELY_ENCODINGS.flatMap((encoding) => {
    const text = decodeStrictly(found.bytes, encoding);
    return text === undefined || encoding.startsWith("utf-16") ? [] : { encoding, text: excerpt(text) };
  });
  const words = message("datastore.problem.undecodableLine", { line: found.line, encoding: name });
  return new ImportError("encoding", words, { line: found.line, readings });
}

async function findBadLine(
  file: string,
  encoding: string,
  within: number,
): Promise<{ line: number; bytes: Buffer } | undefined> {
  // Latin-1 gives one character for each byte, so a line turns back into its bytes exactly.
  const input = createReadStream(file, { encoding: "latin1", end: within + CHUNK_BYTES });
  let line = 0;
  try {
    for await (const text of createInterface({ input, crlfDelay: Infinity })) {
      line++;
      if (!/\P{ASCII}/u.test(text)) continue;
      const bytes = Buffer.from(text, "latin1");
      if (decodeStrictly(bytes, encoding) === undefined) return { line, bytes };
    }
  } finally {
    input.destroy();
  }
}

function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The part of a line where encodings differ. */
function excerpt(line: string): string {
  const start = Math.max(0, line.search(/\P{ASCII}/u) - 30);
  const part = line.slice(start, start + 90).toWellFormed();
  return `${start > 0 ? "…" : ""}${part}${start + 90 < line.length ? "…" : ""}`;
}

/** Text in an older encoding is practically never valid UTF-8 too, unless it is plain ASCII. */
export async function isUtf8WithAccents(file: string): Promise<boolean> {
  let hasAccents = false;
  try {
    for await (const piece of decodeFile(file, "utf-8")) hasAccents ||= /\P{ASCII}/u.test(piece);
  } catch (error) {
    if (error instanceof ImportError) return false;
    throw error;
  }
  return hasAccents;
}
