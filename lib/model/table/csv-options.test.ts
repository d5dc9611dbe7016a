import { expect, test } from "vitest";
import { LIKELY_ENCODINGS } from "./csv-options";

test.each([
  ["Windows-1253", 0xa2],
  ["ISO 8859-7", 0xb6],
])("Greek saved as %s has an encoding on offer that reads it", (_, alpha) => {
  const bytes = Uint8Array.of(alpha, 0xf1, 0xf4, 0xe1);
  expect(LIKELY_ENCODINGS.map((encoding) => new TextDecoder(encoding).decode(bytes))).toContain("Άρτα");
});
