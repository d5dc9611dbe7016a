import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Segment } from "@/lib/model/search/search";
import { excerpt, highlight } from "./highlight";
import { parseQuery } from "./parse-query";
import { plainText } from "./plain-text";
import { termsOf } from "./words";

const seeded = { seed: 6, numRuns: 300 };
const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" }), fc.string());
const shown = (segments: Segment[]) =>
  segments.map(({ text, match }) => (match ? `[${text}]` : text)).join("");

describe("words", () => {
  test.each([
    ["Zürich", "ZURICH"],
    ["Zu\u0308rich", "zurich"],
    ["Straße", "strasse"],
    ["Łódź", "lodz"],
    ["İstanbul", "istanbul"],
    ["ΟΔΌΣ", "οδος"],
    ["ＣＯ２", "co₂"],
    ["ｶﾞｽ", "ガス"],
    ["flooding", "floods"],
  ])("%s and %s are one word", (one, other) => {
    expect(termsOf(one)).toEqual(termsOf(other));
  });

  test("marks that make another letter are kept", () => {
    expect(termsOf("ガス")).not.toEqual(termsOf("カス"));
    expect(termsOf("काम")).not.toEqual(termsOf("कम"));
  });

  test("no text yields a term that either database could read as syntax", () => {
    fc.assert(
      fc.property(anyText, (text) => termsOf(text).every((term) => /^[\p{L}\p{N}\p{M}]+$/u.test(term))),
      seeded,
    );
  });
});

describe("queries", () => {
  test.each([
    ['"air quality" rivers', [["air", "qualiti"], ["river"]]],
    ["“air quality”", [["air", "qualiti"]]],
    ['6" pipes', [["6"], ["pipe"]]],
    ["state of the women's parks", [["state"], ["women"], ["park"]]],
    ["the", [["the"]]],
    ["title:x OR -y*", [["titl"], ["x"], ["y"]]],
    ["東京の人口2020", [["2020"], ["東", "京"], ["の"], ["人", "口"]]],
    ['"" * %', []],
  ])("%s", (text, phrases) => {
    expect(parseQuery(text).phrases).toEqual(phrases);
  });
});

describe("highlights", () => {
  test("mark the words as the source spelled them", () => {
    const { phrases } = parseQuery('zurich "flood risks" 人口');
    expect(shown(highlight("Zürich: flood-risk, not flood. 東京都の人口統計", phrases))).toBe(
      "[Zürich]: [flood-risk], not flood. 東京都の[人口]統計",
    );
  });

  test("an excerpt is cut where most of the words stand together", () => {
    const filler = "Nothing of note here. ".repeat(30);
    const text = `${filler}A river alone. ${filler}Salmon in the river. ${filler}`;
    expect(shown(excerpt(text, parseQuery("river salmon").phrases))).toMatch(
      /^…\S.{40,80}\[Salmon\] in the \[river\]\..*\S…$/,
    );
  });

  test("never lose, repeat or split a character", () => {
    fc.assert(
      fc.property(fc.array(anyText, { maxLength: 60, size: "max" }), fc.nat(), (parts, pick) => {
        const text = parts.join("");
        const { phrases } = parseQuery(parts[pick % parts.length] ?? "");
        expect(
          highlight(text, phrases)
            .map((segment) => segment.text)
            .join(""),
        ).toBe(text);
        for (const segment of excerpt(text, phrases)) expect(segment.text).not.toMatch(/\p{Surrogate}/u);
      }),
      seeded,
    );
  });
});

test.each([
  ["<p>Fish &amp; chips</p><p>H<sub>2</sub>O</p><script>alert(1)</script>", "Fish & chips H2O"],
  ["## Notes\n* **Bold** [link](https://example.org/a_(b))", "Notes: Bold link"],
  ["pH < 7 and depth > 2", "pH < 7 and depth > 2"],
])("the plain text of %s", (description, text) => {
  expect(plainText(description)).toBe(text);
});
