// Patterns are text in the syntax that JavaScript and DuckDB share.

/** A cell that a spreadsheet would run, unless it is a signed number. */
export const FORMULA_START = String.raw`^(?:\s*[=+\-@]|[\t\r])`;
export const SIGNED_NUMBER = String.raw`^[+\-][\d.,]*\d(?:[eE][+\-]?\d+)?%?$`;

/** For Papa Parse's `escapeFormulae`, whose own pattern misses a cell of several lines. */
export const FORMULA = new RegExp(`(?!${SIGNED_NUMBER})${FORMULA_START}`);
