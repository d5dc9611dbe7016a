import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { message } from "../messages/message";
import { SourceError } from "../model/errors";

/** Stands for bytes that are no character. It is a noncharacter, which Unicode reserves for such private use. */
export const BAD_BYTES = "\ufdd0";

const REPLACEMENT = "\ufffd";
const REPLACEMENT_IN_UTF8 = Buffer.from(REPLACEMENT);
const NO_BYTES = Buffer.alloc(0);

/** Decodes a user's file strictly: by the byte order mark, else the declared encoding, else as UTF-8. */
export function decodeText(bytes: Uint8Array, declaredEncoding?: string): string {
  const text = decodeReply(bytes, declaredEncoding);
  if (!text.includes(BAD_BYTES)) return text;
  const encoding = (getBOMEncoding(bytes) ?? (declaredEncoding || "UTF-8")).toUpperCase();
  throw new SourceError("encoding", message("http.encoding.invalid", { encoding }), { remedy: "source" });
}

/** The same for a source's reply, where `BAD_BYTES` lets one record fail and the others be read. */
export function decodeReply(bytes: Uint8Array, declaredEncoding?: string): string {
  return replyDecoder(getBOMEncoding(bytes) ?? declaredEncoding)(bytes, false);
}

/** Decodes a reply piece by piece. `more` says that a character may go on in the next piece. */
export function replyDecoder(declared?: string): (piece: Uint8Array | undefined, more: boolean) => string {
  const decoder = decoderFor(declared || "UTF-8");
  const decode = (bytes: Uint8Array | undefined, stream: boolean): string =>
    decoder.decode(bytes, { stream }).replaceAll(REPLACEMENT, BAD_BYTES);
  if (decoder.encoding !== "utf-8") return decode;

  // Many records hold U+FFFD itself, from damage that was done long before. That is valid, and stays.
  let held = NO_BYTES;
  return (piece = NO_BYTES, more) => {
    let bytes = Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    if (held.length > 0) bytes = Buffer.concat([held, bytes]);
    let text = "";
    for (let at; (at = bytes.indexOf(REPLACEMENT_IN_UTF8)) !== -1; bytes = bytes.subarray(at + 3))
      text += decode(bytes.subarray(0, at + 3), true).slice(0, -1) + REPLACEMENT;
    const end = more ? Math.max(bytes.length - 2, 0) : bytes.length;
    held = Buffer.from(bytes.subarray(end));
    return text + decode(bytes.subarray(0, end), more);
  };
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch (cause) {
    const words = message("http.encoding.unknown", { encoding: encoding.slice(0, 40) });
    throw new SourceError("encoding", words, { remedy: "source", cause });
  }
}

/** The `charset` of a Content-Type header. */
export function charsetOf(headers: Headers): string | undefined {
  return /;\s*charset\s*=\s*["']?([^\s;,"']+)/i.exec(headers.get("content-type") ?? "")?.[1];
}
