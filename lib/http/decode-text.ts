import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { SourceError } from "../model/errors";

/** Decodes strictly: by the byte order mark, else the declared encoding, else as UTF-8. It never guesses. */
export function decodeText(bytes: Uint8Array, declaredEncoding?: string): string {
  const encoding = getBOMEncoding(bytes) ?? (declaredEncoding || "UTF-8");
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    const message =
      cause instanceof RangeError
        ? `The text is declared as "${encoding.slice(0, 40)}", which is not a known encoding.`
        : `The text is not valid ${encoding.toUpperCase()}. The source must declare the encoding that it really uses.`;
    throw new SourceError("encoding", message, { remedy: "source", cause });
  }
}

/** The `charset` of a Content-Type header. */
export function charsetOf(headers: Headers): string | undefined {
  return /;\s*charset\s*=\s*["']?([^\s;,"']+)/i.exec(headers.get("content-type") ?? "")?.[1];
}
