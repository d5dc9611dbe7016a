import { expect, test } from "vitest";
import { formatBytes, formatDuration, formatRelative } from "./format";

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
  expect(formatRelative(new Date(NOW + seconds * 1000), NOW)).toBe(words);
});

test("durations and sizes take the unit that suits them", () => {
  expect([0, 59_999, 61_000, 90_000_000].map(formatDuration)).toEqual([
    "0 ms",
    "59.9 s",
    "1 min 1 s",
    "25 h 0 min",
  ]);
  expect([0, 999, 1500, 171e6].map(formatBytes)).toEqual(["0 B", "999 B", "1.5 kB", "171 MB"]);
});
