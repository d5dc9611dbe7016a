import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_JSON_DEPTH, parseJson } from "./parse-json";

const nested = (depth: number, inside = "1") => "[".repeat(depth) + inside + "]".repeat(depth);

test("deeply nested JSON is refused", () => {
  expect(() => parseJson(nested(MAX_JSON_DEPTH + 1))).toThrow("deeper than the limit of 200 levels");
  expect(() => parseJson('{"a":'.repeat(1_000_000))).toThrow("deeper than the limit");
});

test("a flood of tiny values is refused before it fills memory", () => {
  expect(() => parseJson(`[${"{},".repeat(500_000)}{}]`)).toThrow(
    "limit of 1000000 values or 500000 objects",
  );
  expect(() => parseJson(`[${"0,".repeat(2_000_000)}0]`)).toThrow("more than the limit");
});

test("brackets and quotes inside strings neither count as nesting nor hide it", () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'[]{}"\\,a') });
  const property = fc.property(tricky, (text) => {
    const quoted = JSON.stringify(text);
    expect(JSON.stringify(parseJson(nested(MAX_JSON_DEPTH, quoted)))).toContain(quoted);
    expect(() => parseJson(`[${quoted},${nested(MAX_JSON_DEPTH)}]`)).toThrow("deeper");
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("Python's NaN and Infinity are read as null, but not inside text", () => {
  expect(parseJson('{"a": [NaN, -Infinity], "b": "\\" NaN"}')).toEqual({ a: [null, null], b: '" NaN' });
});

test.each([
  ["", "an empty reply"],
  ["\n<!DOCTYPE html><title>Sign in</title>", "a web page instead of JSON"],
  ['<?xml version="1.0"?><a/>', "XML instead of JSON"],
  ['{"collections": [{"id": "a', "stops before its end"],
  ["Service unavailable", /not valid JSON.*Service unavailable/],
])("%j is named for what it is", (text, cause) => expect(() => parseJson(text)).toThrow(cause));
