export const SEPARATORS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar" } as const;

/** Offered when a file is not UTF-8 and does not say what it is, commonest first. */
export const LIKELY_ENCODINGS = [
  { encoding: "windows-1252", script: "Western European" },
  { encoding: "windows-1250", script: "Central European" },
  { encoding: "windows-1251", script: "Cyrillic" },
  { encoding: "windows-1253", script: "Greek, Windows" },
  { encoding: "iso-8859-7", script: "Greek, ISO" },
  { encoding: "windows-1254", script: "Turkish" },
  { encoding: "windows-1257", script: "Baltic" },
  { encoding: "windows-1256", script: "Arabic" },
  { encoding: "windows-1255", script: "Hebrew" },
  { encoding: "windows-874", script: "Thai" },
  { encoding: "macintosh", script: "Mac Roman" },
  { encoding: "shift_jis", script: "Japanese" },
  { encoding: "gb18030", script: "Simplified Chinese" },
  { encoding: "big5", script: "Traditional Chinese" },
  { encoding: "euc-kr", script: "Korean" },
  { encoding: "utf-16le", script: "Unicode, little-endian" },
  { encoding: "utf-16be", script: "Unicode, big-endian" },
] as const;

/** For a select: "Greek, ISO (iso-8859-7)" by "iso-8859-7". */
export const ENCODING_LABELS: Record<string, string> = Object.fromEntries(
  LIKELY_ENCODINGS.map(({ encoding, script }) => [encoding, `${script} (${encoding})`]),
);
