import { createFormatter, createTranslator } from "use-intl/core";
import { expect, test } from "vitest";
import { ENGLISH_PAGES } from "@/lib/messages/en/pages";
import { createFormat } from "./format";

const formatIn = (locale) =>
  createFormat(
    createTranslator({ locale, messages: ENGLISH_PAGES }),
    createFormatter({ locale, timeZone: "UTC" }),
  );
const format = formatIn("en-GB");

const NOW = Date.UTC(2025, 5, 15);

test.each([
  [-20, "just now"],
  [3, "just now"],
  [40, "in under a minute"],
  [-3590, "1 h ago"],
  [3 * 3600, "in 3 h"],
  [86_390, "in 1 day"],
  [-90 * 86_400, "17 Mar 2025"],
])("%i seconds from now is %s", (seconds, words) => {
  expect(format.relative(new Date(NOW + seconds * 1000), NOW)).toBe(words);
});

test("durations and sizes take the unit that suits them", () => {
  expect([0, 59_999, 61_000, 90_000_000].map(format.duration)).toEqual([
    "0 ms",
    "59.9 s",
    "1 min 1 s",
    "25 h 0 min",
  ]);
  expect([0, 999, 1500, 171e6].map(format.bytes)).toEqual(["0 B", "999 B", "1.5 kB", "171 MB"]);
});

test("a box is described by its sides, and a point once", () => {
  expect(format.box([177, -21, -178.123, -12])).toBe("21°S to 12°S, 177°E to 178.12°W");
  expect(format.box([8.5, 47.4, 8.5, 47.4])).toBe("47.4°N, 8.5°E");
});

test("a period is as exact as its source gave it", () => {
  expect(format.range("2019", "2024-03")).toBe("2019 to March 2024");
  expect(format.range("2024-03-01", undefined)).toBe("1 Mar 2024 onwards");
  expect(format.range(undefined, "2024")).toBe("up to 2024");
  expect(format.range(undefined, undefined)).toBeUndefined();
});

test("numbers, dates and lists follow the locale", () => {
  const samples = (format) => [format.bytes(1500), format.period("2024-03"), format.allOf(["a", "b", "c"])];
  expect(samples(format)).toEqual(["1.5 kB", "March 2024", "a, b and c"]);
  expect(samples(formatIn("de"))).toEqual(["1,5 kB", "März 2024", "a, b und c"]);
  expect(format.list(["a", "b", "c"])).toBe("a, b, c");
  expect(format.list(["a", "b"])).toBe("a, b");
});
