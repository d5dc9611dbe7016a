import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { message } from "@/lib/messages/message";
import { ImportError } from "../import-error";

/** How much of a file tells its format. */
export const SIGNATURE_BYTES = 2048;

/* eslint-disable no-control-regex -- Signatures are made of control characters. */
const FORMATS: [signature: RegExp, name: string][] = [
  [/^\x89PNG/, "png"],
  [/^\xff\xd8\xff/, "jpeg"],
  [/^GIF8[79]a/, "gif"],
  [/^(II\*\0|MM\0\*)/, "tiff"],
  [/^RIFF....WEBP/s, "webp"],
  [/^%PDF-/, "pdf"],
  [/^PK\x03\x04.*(\[Content_Types\]|xl\/|opendocument)/s, "office"],
  [/^\xd0\xcf\x11\xe0/, "office"],
  [/^PK(\x03\x04|\x05\x06)/, "zip"],
  [/^\x1f\x8b/, "gzip"],
  [/^(7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ])/s, "archive"],
  [/^PAR1\x15/, "parquet"],
  [
    /^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|script|meta|div|table|h1|p|br)[\s>/]/is,
    "html",
  ],
  [/^\s*<(\?xml|\w[\w:]*\s+xmlns)/, "xml"],
  [/^\s*(\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"|(\[\s*\]|\{\s*\})\s*$)/, "json"],
];
const CONTROL = /[\0-\x08\x0e-\x19\x1c-\x1e]/g;
/* eslint-enable no-control-regex */

/** Refuses, by name, what a file's first bytes show to be something other than CSV. */
export function refuseOtherFormats(start: Buffer): void {
  const marked = getBOMEncoding(start);
  const text = marked ? new TextDecoder(marked).decode(start) : start.toString("latin1");
  const format = FORMATS.find(([signature]) => signature.test(text));
  if (format)
    throw new ImportError("not-csv", message("datastore.problem.otherFormat", { format: format[1] }));
}

/** Refuses bytes that are full of control characters, as only UTF-16 text may be. */
export function refuseBinary(start: Buffer): void {
  if (!isBinary(start.toString("latin1"))) return;

  const encoding = start[0] === 0 ? "utf-16be" : "utf-16le";
  const wide = new TextDecoder(encoding).decode(start);
  if (isBinary(wide) || !/[\r\n]/.test(wide) || !start.includes(0)) {
    throw new ImportError("not-csv", message("datastore.problem.binary"));
  }
  throw new ImportError("encoding", message("datastore.problem.undeclaredUtf16"), {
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
