import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { message } from "../messages/message";
import { SourceError } from "../model/errors";

/** Decodes strictly: by the byte order mark, else the declared encoding, else as UTF-8. It never guesses. */
export function decodeText(bytes: Uint8Array, declaredEncoding?: string): string {
  return strictDecoder(getBOMEncoding(bytes) ?? declaredEncoding)(bytes, false);
}

/** Decodes a text piece by piece. `more` says that a character may go on in the next piece. */
export function strictDecoder(declared?: string): (bytes: Uint8Array | undefined, more: boolean) => string {
  const encoding = declared || "UTF-8";
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  return (bytes, more) => {
    try {
      return (decoder ??= new TextDecoder(encoding, { fatal: true })).decode(bytes, { stream: more });
    } catch (cause) {
      const words =
        cause instanceof RangeError
          ? message("http.encoding.unknown", { encoding: encoding.slice(0, 40) })
          : message("http.encoding.invalid", { encoding: encoding.toUpperCase() });
      throw new SourceError("encoding", words, { remedy: "source", cause });
    }
  };
}

/** The `charset` of a Content-Type header. */
export function charsetOf(headers: Headers): string | undefined {
  return /;\s*charset\s*=\s*["']?([^\s;,"']+)/i.exec(headers.get("content-type") ?? "")?.[1];
}
