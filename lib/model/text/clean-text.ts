// What PostgreSQL (NUL) or XML 1.0 (the rest) cannot hold. Under the `u` flag only lone surrogates match.
// eslint-disable-next-line no-control-regex
const UNSTORABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;
// The same set without the `u` flag is several times faster, and nearly all text is clean.
// eslint-disable-next-line no-control-regex
const SUSPECT = /[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]/;

/** Trims text and replaces the characters that could break storage or XML. Blank text is no text. */
export function cleanText(value: string | null | undefined): string | undefined {
  if (!value) return undefined;
  return (SUSPECT.test(value) ? value.replace(UNSTORABLE, " ") : value).trim() || undefined;
}

export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
