export const SEPARATORS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar" } as const;

/** Offered when a file is not UTF-8 and does not say what it is, commonest first. */
export const LIKELY_ENCODINGS = [
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "iso-8859-7",
  "windows-1254",
  "windows-1257",
  "windows-1256",
  "windows-1255",
  "windows-874",
  "macintosh",
  "shift_jis",
  "gb18030",
  "big5",
  "euc-kr",
  "utf-16le",
  "utf-16be",
] as const;
