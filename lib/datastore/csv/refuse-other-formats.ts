import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { ImportError } from "../import-error";

/** How much of a file tells its format. */
export const SIGNATURE_BYTES = 2048;

/* eslint-disable no-control-regex -- Signatures are made of control characters. */
const FORMATS: [signature: RegExp, name: string][] = [
  [/^\x89PNG/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^GIF8[79]a/, "a GIF image"],
  [/^(II\*\0|MM\0\*)/, "a TIFF image"],
  [/^RIFF....WEBP/s, "a WebP image"],
  [/^%PDF-/, "a PDF document"],
  [/^PK\x03\x04.*(\[Content_Types\]|xl\/|opendocument)/s, "an Excel or other office document"],
  [/^\xd0\xcf\x11\xe0/, "an Excel or other office document"],
  [/^PK(\x03\x04|\x05\x06)/, "a ZIP archive"],
  [/^\x1f\x8b/, "a gzip archive"],
  [/^(7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ])/s, "an archive"],
  [/^PAR1\x15/, "a Parquet file"],
  [
    /^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|script|meta|div|table|h1|p|br)[\s>/]/is,
    "an HTML page",
  ],
  [/^\s*<(\?xml|\w[\w:]*\s+xmlns)/, "an XML document"],
  [/^\s*(\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"|(\[\s*\]|\{\s*\})\s*$)/, "a JSON document"],
];
const CONTROL = /[\0-\x08\x0e-\x19\x1c-\x1e]/g;
/* eslint-enable no-control-regex */

/** Refuses, by name, what a file's first bytes show to be something other than CSV. */
export function refuseOtherFormats(start: Buffer): void {
  const marked = getBOMEncoding(start);
  const text = marked ? new TextDecoder(marked).decode(start) : start.toString("latin1");
  const format = FORMATS.find(([signature]) => signature.test(text));
  if (format) throw new ImportError("not-csv", `The file is ${format[1]}, not CSV.`);
}

/** Refuses bytes that are full of control characters, as only UTF-16 text may be. */
export function refuseBinary(start: Buffer): void {
  if (!isBinary(start.toString("latin1"))) return;

  const encoding = start[0] === 0 ? "utf-16be" : "utf-16le";
  const wide = new TextDecoder(encoding).decode(start);
  if (isBinary(wide) || !/[\r\n]/.test(wide) || !start.includes(0)) {
    throw new ImportError("not-csv", "The file is binary data, not text.");
  }
  throw new ImportError("encoding", "The file looks like UTF-16 text, but does not say so.", {
    line: 1,
    readings: [
      {
        encoding,
        text: wide
          .replace(/[\r\n].*/s, "")
          .slice(0, 90)
          .toWellFormed(),
      },
    ],
  });
}

function isBinary(text: string): boolean {
  return (text.match(CONTROL)?.length ?? 0) > 1 + text.length / 20;
}
